//! What makes a chase unsound, whether it comes from a file or was built in code.
//!
//! Each flaw comes with the [`Part`] at fault. Only the loader knows where that stands in a file.

use super::maze::{MAX_STEPS, Role, Walker};
use super::{Edge, Group};
use crate::grid::{Board, Cell, Mark, Pose};
use crate::read::{Flaw, ensure};

/// A part of a chase. Walkers go by their places in the list that was checked.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Map,
    Cell(Cell),
    Side(Pose),
    Edge,
    Letter(usize),
    Start(usize),
    Role(usize),
    Steps(usize),
}

fn flaw(part: Part, message: impl Into<String>, hint: impl Into<String>) -> (Part, Flaw) {
    (part, Flaw::new(message, hint))
}

pub(super) const NAME_A_PLAYER: &str = "give one walker `role = \"player\"`";

/// Who the walkers are.
pub(super) fn roles(walkers: &[Walker]) -> Vec<(Part, Flaw)> {
    let player = walkers.iter().position(|walker| walker.role == Role::Player);
    let flaws = walkers.iter().enumerate().filter_map(|(index, &Walker { letter, role, .. })| {
        Some(match (role, player, Mark::of(letter)) {
            (_, Some(_), Some(mark)) => {
                let message = format!("with a player, {letter} marks each {}", mark.word());
                flaw(Part::Letter(index), message, "give this walker a letter other than E, X or K")
            }
            (Role::Player, Some(first), _) if first != index => {
                let message = format!("{} and {letter} are both the player", walkers[first].letter);
                flaw(Part::Role(index), message, "make one of them a \"hunter\" or a \"patrol\"")
            }
            (Role::Hunter { .. }, None, _) => {
                flaw(Part::Role(index), format!("hunter {letter} has no player"), NAME_A_PLAYER)
            }
            (Role::Hunter { steps, .. }, ..) if !(1..=MAX_STEPS).contains(&steps) => {
                let message = format!("a hunter takes 1 to {MAX_STEPS} steps");
                flaw(Part::Steps(index), message, "Theseus's Minotaur takes 2")
            }
            _ => return None,
        })
    });
    flaws.collect()
}

/// Where the walkers start. Of two in one cell, the later is at fault.
pub(super) fn starts(board: &Board, walkers: &[Walker]) -> Vec<(Part, Flaw)> {
    let flaws = walkers.iter().enumerate().filter_map(|(index, walker)| {
        let (Walker { letter, start, .. }, free) = (walker, "choose a free cell");
        let (message, hint) = if !board.contains(*start) {
            let last = Cell::numbered([board.rows, board.columns]);
            let hint = format!("cells are [row, column], from [1, 1] to {last}");
            (format!("{letter} starts outside the board"), hint)
        } else if board.is_wall(*start) {
            (format!("{letter} starts in {start}, which is a wall"), free.into())
        } else if walker.role == Role::Player && board.mark(*start) == Some(Mark::Trap) {
            (format!("the player starts in {start}, which is a trap"), free.into())
        } else {
            let other = walkers[..index].iter().find(|other| other.start == *start)?;
            (format!("{} and {letter} both start in {start}", other.letter), free.into())
        };
        Some(flaw(Part::Start(index), message, hint))
    });
    flaws.collect()
}

/// The board of a chase with a player.
pub(super) fn played_board(board: &Board) -> Vec<(Part, Flaw)> {
    let first = |wanted| board.marks().find(|&(_, mark)| mark == wanted).map(|(cell, _)| cell);
    let no_exit = (board.doors().next().is_none() && first(Mark::Exit).is_none()).then(|| {
        let door = if board.has_thin_walls() { ", or in the border for a door" } else { "" };
        flaw(Part::Map, "the player has no exit", format!("write `E` in a cell{door}"))
    });
    let idle_key = first(Mark::Key).filter(|_| board.gates().next().is_none()).map(|cell| {
        let hint = "a gate is `=` (closed) or `:` (open) between two cells of a thin-walled map";
        flaw(Part::Cell(cell), "this key has no gate to switch", hint)
    });
    no_exit.into_iter().chain(idle_key).collect()
}

/// The board of a chase without one.
pub(super) fn watched_board(board: &Board, edge: Edge) -> Vec<(Part, Flaw)> {
    let needs_player = |part, what: &str| {
        let hint = format!("{NAME_A_PLAYER}, or take the {what} away");
        flaw(part, format!("this {what} is for a player, and the chase has none"), hint)
    };
    let flaws = [
        board.doors().next().map(|door| needs_player(Part::Side(door), "door")),
        board.gates().next().map(|gate| needs_player(Part::Side(gate), "gate")),
        board.marks().next().map(|(cell, mark)| needs_player(Part::Cell(cell), mark.word())),
        (board.has_thin_walls() && edge != Edge::Wall).then(|| {
            let hint = "leave `edge` out, or draw the map with `.` and `#`";
            flaw(Part::Edge, "a map with thin walls has a wall for its edge", hint)
        }),
    ];
    flaws.into_iter().flatten().collect()
}

pub(super) fn group_size(walkers: usize) -> Result<(), Flaw> {
    ensure(walkers >= 2, || {
        ("a group needs two or more walkers", "list them, as in [\"C\", \"M\"]")
    })
}

/// Adds a walker to a group.
pub(super) fn join(group: &mut Group, walker: usize, letter: char) -> Result<(), Flaw> {
    ensure(!group.contains(&walker), || {
        (format!("walker {letter} is in this group twice"), "list each walker once")
    })?;
    group.push(walker);
    Ok(())
}
