//! The characters that show a board in a terminal: its cells, and the thin walls between them.

use std::ops::Range;

use itertools::Itertools;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use crate::game::{Piece, Role, Tableau};
use crate::grid::{Cell, Facing, Feature, Mark, Side};

const COLOURS: [Color; 6] =
    [Color::Cyan, Color::Yellow, Color::Magenta, Color::Green, Color::Blue, Color::Red];
/// By the walls that meet there, a bit each: north, east, south and west.
const CORNERS: [&str; 16] =
    [" ", "╵", "╶", "└", "╷", "│", "┌", "├", "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"];

pub struct Tiles<'a> {
    pub tableau: &'a Tableau<'a>,
    /// The steps before this one, the latest first.
    pub trail: &'a [Tableau<'a>],
}

impl Tiles<'_> {
    pub fn lines(&self, rows: Range<u32>, columns: Range<u32>) -> Vec<Line<'static>> {
        let cells = |row| columns.clone().map(move |column| Cell { row, column });
        if !self.tableau.board.has_thin_walls() {
            return rows.map(|row| cells(row).map(|cell| self.cell(cell)).collect()).collect();
        }
        let walls = |row, facing| {
            // A corner goes by the cell below it and to its right.
            let corner = |column| self.corner(row + u32::from(facing == Facing::South), column);
            let spans = cells(row).flat_map(|cell| [corner(cell.column), self.side(cell, facing)]);
            spans.chain([corner(columns.end)]).collect::<Line>()
        };
        let middle = |row| {
            let first = self.side(Cell { row, column: columns.start }, Facing::West);
            let spans = cells(row).flat_map(|cell| {
                let margin = if self.tableau.board.is_wall(cell) { "▒" } else { " " };
                [margin.into(), self.cell(cell), self.side(cell, Facing::East)]
            });
            [first].into_iter().chain(spans).collect::<Line>()
        };
        let rest = rows.clone().flat_map(|row| [middle(row), walls(row, Facing::South)]);
        [walls(rows.start, Facing::North)].into_iter().chain(rest).collect()
    }

    fn corner(&self, row: u32, column: u32) -> Span<'static> {
        let board = self.tableau.board;
        // Clockwise round the corner, each step from one of these cells crosses one of its arms.
        let cells = [[row, column], [row, column + 1], [row + 1, column + 1], [row + 1, column]];
        let arms =
            cells.map(Cell::numbered).into_iter().zip(Facing::CLOCKWISE).map(|(cell, arm)| {
                let (way, back) = (arm.turned(1), arm.turned(3));
                let views = [(cell, way), (cell.beside(way), back)];
                let is_wall =
                    |(cell, way)| board.contains(cell) && board.side(cell, way) == Side::Wall;
                usize::from(views.into_iter().any(is_wall)) << arm as usize
            });
        CORNERS[arms.sum::<usize>()].into()
    }

    fn side(&self, cell: Cell, facing: Facing) -> Span<'static> {
        let Tableau { board, pieces, is_switched } = self.tableau;
        let across = usize::from(facing.offset().0 != 0);
        let wide = |c: char| format!("{c:^width$}", width = [1, 3][across]);
        match board.side(cell, facing).switched(*is_switched) {
            Side::Open => wide(' ').into(),
            Side::Wall => ["│", "───"][across].into(),
            Side::ClosedGate => ["║", "═══"][across].yellow().bold(),
            Side::OpenGate => ["┊", "┈┈┈"][across].yellow(),
            Side::Door => {
                match pieces.iter().find_position(|it| it.cell == Some(cell.beside(facing))) {
                    Some((index, piece)) => wide(piece.letter).fg(colour(index, piece)).bold(),
                    None => wide('E').green().bold(),
                }
            }
        }
    }

    /// The two columns that show a cell.
    fn cell(&self, cell: Cell) -> Span<'static> {
        let Tableau { board, pieces, .. } = self.tableau;
        let is_here = |piece: &Piece| piece.cell == Some(cell);
        match (&pieces.iter().positions(is_here).collect_vec()[..], board.mark(cell)) {
            (&[only], mark) => {
                let piece = &pieces[only];
                let shown = format!("{}{}", piece.letter, arrow(piece)).fg(colour(only, piece));
                if mark.is_some() { shown.bold().underlined() } else { shown.bold() }
            }
            (&[first, second], _) => {
                format!("{}{}", pieces[first].letter, pieces[second].letter).reversed().bold()
            }
            (&[first, ..], _) => format!("{}+", pieces[first].letter).reversed().bold(),
            ([], Some(mark)) => sample(Feature::Mark(mark)),
            ([], None) if board.is_wall(cell) => Span::raw("▒▒"),
            ([], None) => {
                match self.trail.iter().find_map(|earlier| earlier.pieces.iter().position(is_here))
                {
                    Some(index) => "• ".fg(colour(index, &pieces[index])),
                    None => "· ".dim(),
                }
            }
        }
    }
}

/// How a feature looks, in two columns.
pub fn sample(feature: Feature) -> Span<'static> {
    match feature {
        Feature::Door | Feature::Mark(Mark::Exit) => "E ".green().bold(),
        Feature::Mark(Mark::Trap) => "X ".magenta(),
        Feature::Mark(Mark::Key) => "K ".yellow().bold(),
        Feature::Gate { is_open: false } => "══".yellow().bold(),
        Feature::Gate { is_open: true } => "┈┈".yellow(),
    }
}

pub fn arrow(piece: &Piece) -> char {
    piece.facing.map_or(' ', Facing::arrow)
}

pub fn colour(index: usize, piece: &Piece) -> Color {
    match piece.role {
        Role::Player => Color::LightCyan,
        Role::Hunter => Color::LightRed,
        Role::Patrol => COLOURS[index % COLOURS.len()],
    }
}
