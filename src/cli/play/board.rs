//! Pieces on a board in a terminal: a window that follows them.

use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Paragraph};

use super::tiles::{self, Tiles, arrow, colour};
use crate::game::{Piece, Role, Tableau};
use crate::grid::{Cell, Feature};

/// The width of the list of pieces, which shows where there is room for it.
const LIST: u16 = 32;

#[derive(Default)]
pub struct Window {
    /// The piece that stays in view when not all can.
    followed: usize,
    /// How many pieces that comes after the player, or after the first.
    skipped: usize,
    /// The row and the column at its top left.
    corner: (u32, u32),
}

impl Window {
    pub fn follow_next(&mut self) {
        self.skipped += 1;
    }

    /// `trail` has the steps before this one, the latest first.
    pub fn draw(&mut self, frame: &mut Frame, area: Rect, tableau: &Tableau, trail: &[Tableau]) {
        let list = if area.width >= LIST + 24 { LIST } else { 0 };
        let [left, right] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(list)]).areas(area);
        let player = tableau.pieces.iter().position(|piece| piece.role == Role::Player);
        self.followed = (player.unwrap_or(0) + self.skipped) % tableau.pieces.len();
        self.draw_board(frame, left, tableau, trail);
        self.draw_list(frame, right, tableau);
    }

    fn draw_board(&mut self, frame: &mut Frame, area: Rect, tableau: &Tableau, trail: &[Tableau]) {
        let board = tableau.board;
        // Thin walls take up room between the cells, and are their own border.
        let is_thin = board.has_thin_walls();
        let ((wide, tall), rim) = if is_thin { ((4, 2), 1) } else { ((2, 1), 2) };
        let rows = board.rows().min((area.height.saturating_sub(rim) / tall).into());
        let columns = board.columns().min((area.width.saturating_sub(rim) / wide).into());
        self.scroll(tableau, rows, columns);
        let (top, left) = self.corner;
        let lines = Tiles { tableau, trail }.lines(top..top + rows, left..left + columns);
        let place = area.centered(
            Constraint::Length(wide * columns as u16 + rim),
            Constraint::Length(tall * rows as u16 + rim),
        );
        let picture = Paragraph::new(lines);
        frame
            .render_widget(if is_thin { picture } else { picture.block(Block::bordered()) }, place);
        if (rows, columns) != (board.rows(), board.columns()) {
            let title = format!("from {}", Cell { row: top, column: left });
            frame.render_widget(Block::new().title(title), place.inner(Margin::new(1, 0)));
        }
    }

    /// Moves a window of so many rows and columns after the pieces.
    fn scroll(&mut self, Tableau { board, pieces, .. }: &Tableau, rows: u32, columns: u32) {
        let place = |piece: &Piece| piece.cell.filter(|&cell| board.contains(cell));
        // With nobody to follow, it stays where it is.
        let stay = Cell { row: self.corner.0 + rows / 2, column: self.corner.1 + columns / 2 };
        let followed = place(&pieces[self.followed]);
        let cells = pieces.iter().filter_map(place).filter(|_| followed.is_some());
        let (down, across) = cells.map(|cell| (cell.row, cell.column)).unzip();
        let down = Axis { size: board.rows(), window: rows, places: down };
        let across = Axis { size: board.columns(), window: columns, places: across };
        let Cell { row, column } = followed.unwrap_or(stay);
        self.corner = (down.scroll(self.corner.0, row), across.scroll(self.corner.1, column));
    }

    fn draw_list(&self, frame: &mut Frame, area: Rect, Tableau { board, pieces, .. }: &Tableau) {
        let lines = pieces.iter().enumerate().map(|(index, piece)| {
            let place = match piece.cell {
                Some(cell) if board.contains(cell) => format!(" {cell} {}", arrow(piece)),
                Some(_) => " is out".into(),
                None => " is gone".into(),
            };
            let label = console::truncate_str(&piece.label(), 16, "…").into_owned();
            Line::from(vec![
                if index == self.followed { " > " } else { "   " }.into(),
                label.fg(colour(index, piece)),
                place.into(),
            ])
        });
        let legend = Feature::all(board).into_iter().map(|feature| {
            let word = format!(" {}", feature.word()).dim();
            Line::from(vec!["   ".into(), tiles::sample(feature), word])
        });
        let hidden = (self.followed + 1).saturating_sub(area.height.into());
        let lines = lines.skip(hidden).chain([Line::default()]).chain(legend);
        frame.render_widget(Paragraph::new(lines.collect_vec()), area);
    }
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
