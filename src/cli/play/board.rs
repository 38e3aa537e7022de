//! Pieces on a board in a terminal: a window that follows them.

use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Paragraph};

use crate::game::{Piece, Tableau};
use crate::grid::{Cell, Facing};

const COLOURS: [Color; 6] =
    [Color::Cyan, Color::Yellow, Color::Magenta, Color::Green, Color::Blue, Color::Red];
/// The width of the list of pieces, which shows where there is room for it.
const LIST: u16 = 32;

#[derive(Default)]
pub struct Window {
    /// Counts round the pieces to the one that stays in view when not all can.
    followed: usize,
    /// The row and the column at its top left.
    corner: (u32, u32),
}

impl Window {
    pub fn follow_next(&mut self) {
        self.followed += 1;
    }

    /// `trail` has the steps before this one, the latest first.
    pub fn draw(&mut self, frame: &mut Frame, area: Rect, tableau: &Tableau, trail: &[Tableau]) {
        let list = if area.width >= LIST + 24 { LIST } else { 0 };
        let [left, right] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(list)]).areas(area);
        self.followed %= tableau.pieces.len();
        self.draw_board(frame, left, tableau, trail);
        self.draw_list(frame, right, &tableau.pieces);
    }

    fn draw_board(&mut self, frame: &mut Frame, area: Rect, tableau: &Tableau, trail: &[Tableau]) {
        let Tableau { board, pieces, .. } = tableau;
        let rows = board.rows().min(area.height.saturating_sub(2).into());
        let columns = board.columns().min((area.width.saturating_sub(2) / 2).into());
        if let Some(followed) = pieces[self.followed].cell {
            let cells = pieces.iter().filter_map(|piece| piece.cell);
            let (down, across) = cells.map(|cell| (cell.row, cell.column)).unzip();
            let down = Axis { size: board.rows(), window: rows, places: down };
            let across = Axis { size: board.columns(), window: columns, places: across };
            self.corner = (
                down.scroll(self.corner.0, followed.row),
                across.scroll(self.corner.1, followed.column),
            );
        }
        let (top, left) = self.corner;
        let lines = (top..top + rows).map(|row| {
            (left..left + columns)
                .map(|column| span(Cell { row, column }, tableau, trail))
                .collect::<Line>()
        });
        let is_part = (rows, columns) != (board.rows(), board.columns());
        let title = is_part.then(|| format!("from {}", Cell { row: top, column: left }));
        let border = Block::bordered().title(title.unwrap_or_default());
        let place = area.centered(
            Constraint::Length(2 * columns as u16 + 2),
            Constraint::Length(rows as u16 + 2),
        );
        frame.render_widget(Paragraph::new(lines.collect_vec()).block(border), place);
    }

    fn draw_list(&self, frame: &mut Frame, area: Rect, pieces: &[Piece]) {
        let lines = pieces.iter().enumerate().map(|(index, piece)| {
            let place =
                piece.cell.map_or(" is gone".into(), |cell| format!(" {cell} {}", arrow(piece)));
            Line::from(vec![
                if index == self.followed { " > " } else { "   " }.into(),
                console::truncate_str(&piece.label(), 13, "…").into_owned().fg(colour(index)),
                place.into(),
            ])
        });
        let hidden = (self.followed + 1).saturating_sub(area.height.into());
        frame.render_widget(Paragraph::new(lines.skip(hidden).collect_vec()), area);
    }
}

/// The two columns that show a cell.
fn span(cell: Cell, Tableau { board, pieces, .. }: &Tableau, trail: &[Tableau]) -> Span<'static> {
    let is_here = |piece: &Piece| piece.cell == Some(cell);
    match pieces.iter().positions(is_here).collect_vec()[..] {
        [only] => {
            format!("{}{}", pieces[only].letter, arrow(&pieces[only])).fg(colour(only)).bold()
        }
        [first, second] => {
            format!("{}{}", pieces[first].letter, pieces[second].letter).reversed().bold()
        }
        [first, ..] => format!("{}+", pieces[first].letter).reversed().bold(),
        [] if board.is_wall(cell) => Span::raw("▒▒"),
        [] => match trail.iter().find_map(|earlier| earlier.pieces.iter().position(is_here)) {
            Some(piece) => "• ".fg(colour(piece)),
            None => "· ".dim(),
        },
    }
}

fn arrow(piece: &Piece) -> char {
    piece.facing.map_or(' ', Facing::arrow)
}

fn colour(piece: usize) -> Color {
    COLOURS[piece % COLOURS.len()]
}

/// The rows or the columns of a board, of which a window shows some.
struct Axis {
    size: u32,
    window: u32,
    /// Where the pieces are along it.
    places: Vec<u32>,
}

impl Axis {
    /// The window's first place: as near to `first` as keeps all pieces in view with a margin
    /// or, if they are too far apart, the followed one.
    fn scroll(&self, first: u32, followed: u32) -> u32 {
        let (low, high) = self
            .places
            .iter()
            .fold((followed, followed), |(low, high), &place| (low.min(place), high.max(place)));
        let (low, high) = if high - low < self.window { (low, high) } else { (followed, followed) };
        let margin = (self.window.saturating_sub(high - low + 1) / 2).min(self.window / 4);
        first
            .min(low.saturating_sub(margin))
            .max((high + margin + 1).saturating_sub(self.window))
            .min(self.size - self.window)
    }
}
