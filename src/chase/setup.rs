//! Building a chase in code, with or without a player.

use itertools::Itertools;

use super::check::{self, NAME_A_PLAYER, Part};
use super::maze::{self, Role};
use super::{Board, Cell, Edge, Group, Puzzle, Rules, Walker};
use crate::read::{Flaw, Invalid, check_name, ensure};
use crate::text::describe;

/// The board and walkers of a chase without a player, not yet checked. For one with a player,
/// see [`maze::Puzzle::new`].
///
/// ```
/// use pourchase::chase::{Board, Cell, Setup, Walker};
/// use pourchase::{Budget, Figure, Game, Puzzle};
///
/// let at = |row, column| Cell { row, column };
/// let mut board = Board::new(3, 5)?;
/// board.set_block(at(0, 0), true)?;
/// board.set_block(at(2, 3), true)?;
/// let setup = Setup::new(board, vec![Walker::new('C', at(2, 1)), Walker::new('M', at(1, 0))]);
/// let puzzle = Puzzle::from(Game::Chase(setup.puzzle(["CM"])?));
/// assert_eq!(puzzle.solve(&Budget::default()).figure(Figure::Ticks), Some(9));
/// # Ok::<(), pourchase::Invalid>(())
/// ```
#[derive(Clone, Debug)]
pub struct Setup {
    /// The board.
    pub board: Board,
    /// In any order.
    pub walkers: Vec<Walker>,
    /// What the edge of the board does.
    pub edge: Edge,
    /// Whether two walkers also meet by exchanging cells.
    pub swap_meets: bool,
}

impl Setup {
    /// With the default rules.
    pub fn new(board: Board, walkers: Vec<Walker>) -> Setup {
        Setup { board, walkers, edge: Edge::Wall, swap_meets: false }
    }

    /// The rules alone, which can be explored. One walker is enough for that.
    ///
    /// # Errors
    /// The first mistake that a file with these keys would be refused for.
    pub fn rules(self) -> Result<Rules, Invalid> {
        let Setup { board, walkers, edge, swap_meets } = self;
        ensure(!walkers.is_empty(), || ("the chase has no walkers", "add one or more"))?;
        let walkers = cast(walkers.into_iter().map_into().collect())?;
        first([check::starts(&board, &walkers), check::watched_board(&board, edge)])?;
        let walkers = walkers.into_iter().filter_map(maze::Walker::into_patrol).collect();
        Ok(Rules { board, walkers, edge, swap_meets })
    }

    /// The rules with the groups that are to meet, each as the letters of its walkers.
    ///
    /// # Errors
    /// As for [`rules`](Self::rules).
    pub fn puzzle<'a>(self, meet: impl IntoIterator<Item = &'a str>) -> Result<Puzzle, Invalid> {
        let rules = self.rules()?;
        let groups: Vec<_> =
            meet.into_iter().map(|letters| group(&rules, letters)).try_collect()?;
        ensure(!groups.is_empty(), || ("nobody is to meet", "give one or more groups"))?;
        Ok(Puzzle::new(rules, groups))
    }
}

fn group(rules: &Rules, letters: &str) -> Result<Group, Flaw> {
    let mut group = Group::new();
    for letter in letters.chars().map(|letter| letter.to_ascii_uppercase()) {
        let walker = rules.walkers.iter().position(|walker| walker.letter == letter);
        let unknown = format!("no walker has the letter {}", describe(letter));
        let walker = walker.ok_or(Flaw::new(unknown, "write a group as in \"CM\""))?;
        check::join(&mut group, walker, letter)?;
    }
    check::group_size(group.len()).map(|()| group)
}

impl maze::Puzzle {
    /// A maze from its parts. The walkers may come in any order.
    ///
    /// ```
    /// use pourchase::Budget;
    /// use pourchase::chase::maze::{Axis, Puzzle, Role, Rules, Walker};
    /// use pourchase::chase::{Board, Cell, Facing, Side};
    ///
    /// let at = |row, column| Cell { row, column };
    /// let mut board = Board::new(2, 3)?;
    /// board.set_side(at(0, 2), Facing::East, Side::Door)?;
    /// board.set_side(at(1, 1), Facing::North, Side::Wall)?;
    /// let walkers = vec![
    ///     Walker::new('T', at(0, 0), Role::Player),
    ///     Walker::new('M', at(1, 2), Role::Hunter { steps: 1, prefer: Axis::Horizontal }),
    /// ];
    /// let maze = Puzzle::new(board, walkers, Rules::default())?;
    /// assert_eq!(maze.solve(&Budget::default()).moves().len(), 3);
    /// # Ok::<(), pourchase::Invalid>(())
    /// ```
    ///
    /// # Errors
    /// The first mistake that a file with these keys would be refused for.
    pub fn new(
        board: Board,
        walkers: Vec<maze::Walker>,
        rules: maze::Rules,
    ) -> Result<maze::Puzzle, Invalid> {
        let walkers = cast(walkers)?;
        let has_player = walkers.iter().any(|walker| walker.role == Role::Player);
        ensure(has_player, || ("the maze has no player", NAME_A_PLAYER))?;
        first([
            check::roles(&walkers),
            check::starts(&board, &walkers),
            check::played_board(&board),
        ])?;
        Ok(maze::Puzzle::assemble(board, walkers, rules))
    }
}

impl Walker {
    /// A walker with no name that faces north and turns right.
    pub fn new(letter: char, start: Cell) -> Walker {
        Walker::at((letter, start))
    }
}

/// The walkers as a map would give them: each letter once, in upper case and in order.
fn cast(mut walkers: Vec<maze::Walker>) -> Result<Vec<maze::Walker>, Flaw> {
    for maze::Walker { letter, name, .. } in &mut walkers {
        letter.make_ascii_uppercase();
        ensure(letter.is_ascii_uppercase(), || {
            (format!("a walker's letter cannot be {}", describe(*letter)), "use A to Z")
        })?;
        *name = name.as_deref().map(|name| check_name("name", name)).transpose()?;
    }
    walkers.sort_by_key(|walker| walker.letter);
    match walkers.iter().map(|walker| walker.letter).duplicates().next() {
        Some(letter) => Err(Flaw::new(format!("two walkers are {letter}"), "use each letter once")),
        None => Ok(walkers),
    }
}

fn first<const N: usize>(checks: [Vec<(Part, Flaw)>; N]) -> Result<(), Flaw> {
    checks.into_iter().flatten().next().map_or(Ok(()), |(_, flaw)| Err(flaw))
}
