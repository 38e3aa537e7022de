//! The start of a puzzle, as `templates/stage.html` draws it. That one drawing is the
//! thumbnail, the picture on paper and, in a copy, what the script moves.

use itertools::{Itertools, iproduct};
use serde::Serialize;

use super::data::pose;
use crate::game::{Piece, Role, Scene, Tableau, Vessel, Vessels};
use crate::grid::{Board, Cell, Facing, Pose, Side};
use crate::read::field::Words;
use crate::render::svg::round_step;
use crate::text::{Clean, Decimal, list};

/// The most cells of a board whose walls are drawn, and of one whose walls are also told.
pub(super) const MOST_CELLS: usize = 40_000;
const MOST_CELLS_TOLD: usize = 400;
/// On a board with more cells to a side, pieces keep the size that they have here.
const ROOMY: f64 = 24.0;

#[derive(Serialize)]
#[serde(tag = "sort", rename_all = "lowercase")]
pub(super) enum Stage {
    Bench { vessels: Vec<Glass>, has_tap: bool, has_drain: bool },
    Board(Box<Plan>),
}

#[derive(Serialize)]
pub(super) struct Glass {
    name: String,
    capacity: String,
    level: String,
    /// Its capacity as a part of the largest, and its level as a part of that.
    tall: f64,
    full: f64,
}

/// A board from above. Paths count in cells.
#[derive(Serialize)]
pub(super) struct Plan {
    rows: u32,
    columns: u32,
    /// How much larger than its cell a piece is drawn.
    zoom: f64,
    /// Every how many rows and columns are numbered, and in what size.
    every: u64,
    type_size: u32,
    is_whole: bool,
    blocks: String,
    walls: String,
    closed_gates: String,
    open_gates: String,
    signs: Vec<Sign>,
    pieces: Vec<Token>,
    /// All but the pieces, in sentences for those who hear the page.
    told: Vec<String>,
}

/// A mark, or a door as the cell beyond it.
#[derive(Serialize)]
struct Sign {
    word: &'static str,
    row: i32,
    column: i32,
    turns: u8,
}

#[derive(Serialize)]
struct Token {
    letter: char,
    label: String,
    role: &'static str,
    pose: [i32; 3],
}

impl Stage {
    pub fn of(scene: &Scene) -> Stage {
        match scene {
            Scene::Vessels(scene) => Stage::Bench {
                vessels: scene.vessels.iter().map(|vessel| Glass::of(vessel, scene)).collect(),
                has_tap: scene.has_tap,
                has_drain: scene.has_drain,
            },
            Scene::Board(scene) => Stage::Board(Plan::of(scene).into()),
        }
    }

    /// Whether it shows all that a player needs.
    pub fn is_whole(&self) -> bool {
        !matches!(self, Stage::Board(plan) if !plan.is_whole)
    }
}

fn share(part: u64, whole: u64) -> f64 {
    (1000.0 * part as f64 / whole.max(1) as f64).round() / 1000.0
}

impl Glass {
    fn of(&Vessel { name, capacity, level }: &Vessel, scene: &Vessels) -> Glass {
        let largest = scene.vessels.iter().map(|vessel| vessel.capacity).max().unwrap_or(0);
        Glass {
            name: Clean(name).to_string(),
            capacity: Decimal::new(capacity, scene.places).to_string(),
            level: Decimal::new(level, scene.places).to_string(),
            tall: share(capacity, largest),
            full: share(level, capacity),
        }
    }
}

impl Token {
    fn of(piece: &Piece) -> Token {
        let role = match piece.role {
            Role::Player => "player",
            Role::Hunter => "hunter",
            Role::Patrol => "patrol",
        };
        Token { letter: piece.letter, label: piece.label(), role, pose: pose(piece) }
    }
}

impl Plan {
    fn of(&Tableau { board, ref pieces, .. }: &Tableau) -> Plan {
        let (is_whole, longest) = (board.cells() <= MOST_CELLS, board.rows.max(board.columns));
        let rows = if is_whole { board.rows } else { 0 };
        let cells = iproduct!(0..rows, 0..board.columns).map(|(row, column)| Cell { row, column });
        let blocks = cells.clone().filter(|&cell| board.is_wall(cell)).collect_vec();
        let sides = iproduct!(cells, Facing::CLOCKWISE).map(|(cell, facing)| Pose { cell, facing });
        // A side between two cells is taken once.
        let sides = sides.filter(|&Pose { cell, facing }| {
            matches!(facing, Facing::East | Facing::South) || !board.contains(cell.beside(facing))
        });
        let sides = sides.filter(|_| board.has_thin_walls()).collect_vec();
        let having = |side: Side| {
            sides.iter().copied().filter(move |pose| board.side(pose.cell, pose.facing) == side)
        };
        let is_told = board.cells() <= MOST_CELLS_TOLD;
        Plan {
            rows: board.rows,
            columns: board.columns,
            zoom: (f64::from(longest) / ROOMY).max(1.0),
            every: round_step(longest.into(), if longest < 100 { 20.0 } else { 8.0 }),
            type_size: (longest + longest / 8).max(12),
            is_whole,
            blocks: runs(&blocks),
            walls: lines(having(Side::Wall)),
            closed_gates: lines(having(Side::ClosedGate)),
            open_gates: lines(having(Side::OpenGate)),
            signs: if is_whole { signs(board) } else { Vec::new() },
            pieces: pieces.iter().map(Token::of).collect(),
            told: if is_told { told(board, &blocks, &sides) } else { Vec::new() },
        }
    }
}

/// A rectangle for each run of cells in a row.
fn runs(cells: &[Cell]) -> String {
    let runs = cells.chunk_by(|&left, &right| left.beside(Facing::East) == right);
    runs.map(|run| format!("M{} {}h{n}v1h-{n}z", run[0].column, run[0].row, n = run.len())).join("")
}

/// A line along each side.
fn lines(sides: impl Iterator<Item = Pose>) -> String {
    let line = |Pose { cell: Cell { row, column }, facing }| match facing {
        Facing::North => format!("M{column} {row}h1"),
        Facing::East => format!("M{} {row}v1", column + 1),
        Facing::South => format!("M{column} {}h1", row + 1),
        Facing::West => format!("M{column} {row}v1"),
    };
    sides.map(line).collect()
}

fn signs(board: &Board) -> Vec<Sign> {
    let sign = |word, Cell { row, column }, turns| Sign {
        word,
        row: row as i32,
        column: column as i32,
        turns,
    };
    let doors = board.doors().map(|it| sign("door", it.cell.beside(it.facing), it.facing as u8));
    doors.chain(board.marks().map(|(cell, mark)| sign(mark.word(), cell, 0))).collect()
}

fn told(board: &Board, blocks: &[Cell], sides: &[Pose]) -> Vec<String> {
    let sides = sides.iter().filter_map(|&Pose { cell, facing }| {
        let what = match board.side(cell, facing) {
            Side::Wall if board.contains(cell.beside(facing)) => "wall",
            Side::ClosedGate => "closed gate",
            Side::OpenGate => "open gate",
            Side::Door => "door",
            Side::Wall | Side::Open => return None,
        };
        Some((format!("{what} {} of", facing.word()), cell))
    });
    let marks = board.marks().map(|(cell, mark)| (format!("{} in", mark.word()), cell));
    let blocks = blocks.iter().map(|&cell| ("block in".to_owned(), cell));
    let things = blocks.chain(sides).chain(marks).into_group_map().into_iter().sorted();
    things.map(|(what, cells)| format!("One {what} {}.", list(cells, "and"))).collect()
}
