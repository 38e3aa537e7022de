//! A chase in the player: a window on the board that follows the walkers.

use crate::chase::view::{answer, walker_label};
use crate::chase::{Cell, MAX_TICKS, Outcome, Pose};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Paragraph};

use super::player::{Help, Scene};

const COLOURS: [Color; 6] =
    [Color::Cyan, Color::Yellow, Color::Magenta, Color::Green, Color::Blue, Color::Red];
/// The width of the list of walkers, which shows where there is room for it.
const LIST: u16 = 32;
/// How many ticks of a walker's trail are shown.
const TRAIL: u128 = 6;

pub struct Field<'a> {
    outcome: &'a Outcome<'a>,
    /// The walker that stays in view when not all can.
    followed: usize,
    /// The cell at the top left of the window.
    corner: Cell,
}

impl<'a> Field<'a> {
    pub fn new(outcome: &'a Outcome<'a>) -> Self {
        Field {
            outcome,
            followed: outcome.puzzle.groups()[0][0],
            corner: Cell { row: 0, column: 0 },
        }
    }

    fn poses(&self, tick: u128) -> Vec<Pose> {
        let walkers = self.outcome.puzzle.rules().walkers().iter().enumerate();
        walkers
            .map(|(index, walker)| {
                self.outcome.orbits.get(index).map_or(walker.start, |orbit| orbit.pose_at(tick))
            })
            .collect()
    }

    fn meeting(&self) -> Option<u128> {
        self.outcome.verdict.solution().map(|solution| solution.ticks)
    }

    fn draw_board(&mut self, frame: &mut Frame, area: Rect, tick: u128) {
        let (rules, poses) = (self.outcome.puzzle.rules(), self.poses(tick));
        let board = rules.board();
        let rows = board.rows().min(area.height.saturating_sub(2).into());
        let columns = board.columns().min((area.width.saturating_sub(2) / 2).into());
        let cells = poses.iter().map(|pose| pose.cell);
        let followed = poses[self.followed].cell;
        let down = Axis {
            size: board.rows(),
            window: rows,
            places: cells.clone().map(|cell| cell.row).collect(),
        };
        let across = Axis {
            size: board.columns(),
            window: columns,
            places: cells.map(|cell| cell.column).collect(),
        };
        self.corner = Cell {
            row: down.scroll(self.corner.row, followed.row),
            column: across.scroll(self.corner.column, followed.column),
        };

        let trails: Vec<_> = (1..=TRAIL.min(tick)).map(|back| self.poses(tick - back)).collect();
        let span = |cell: Cell| {
            let here: Vec<_> =
                (0..poses.len()).filter(|&walker| poses[walker].cell == cell).collect();
            let letter = |walker: usize| rules.walkers()[walker].letter;
            match here[..] {
                [walker] => format!("{}{}", letter(walker), poses[walker].facing.arrow())
                    .fg(colour(walker))
                    .bold(),
                [first, second] => format!("{}{}", letter(first), letter(second)).reversed().bold(),
                [first, ..] => format!("{}+", letter(first)).reversed().bold(),
                [] if board.is_wall(cell) => Span::raw("▒▒"),
                [] => match trails
                    .iter()
                    .find_map(|poses| poses.iter().position(|pose| pose.cell == cell))
                {
                    Some(walker) => "• ".fg(colour(walker)),
                    None => "· ".dim(),
                },
            }
        };
        let Cell { row: top, column: left } = self.corner;
        let lines = (top..top + rows).map(|row| {
            (left..left + columns).map(|column| span(Cell { row, column })).collect::<Line>()
        });
        let is_part = (rows, columns) != (board.rows(), board.columns());
        let border = Block::bordered().title(if is_part {
            format!("from {}", self.corner)
        } else {
            String::new()
        });
        let place = area.centered(
            Constraint::Length(2 * columns as u16 + 2),
            Constraint::Length(rows as u16 + 2),
        );
        frame.render_widget(Paragraph::new(lines.collect::<Vec<_>>()).block(border), place);
    }

    fn draw_list(&self, frame: &mut Frame, area: Rect, tick: u128) {
        let walkers =
            self.outcome.puzzle.rules().walkers().iter().zip(self.poses(tick)).enumerate();
        let lines = walkers.map(|(index, (walker, Pose { cell, facing }))| {
            let (mark, label) =
                (if index == self.followed { " > " } else { "   " }, walker_label(walker));
            Line::from(vec![
                mark.into(),
                console::truncate_str(&label, 13, "…").into_owned().fg(colour(index)),
                format!(" {cell} {}", facing.arrow()).into(),
            ])
        });
        let hidden = (self.followed + 1).saturating_sub(area.height.into());
        frame.render_widget(Paragraph::new(lines.skip(hidden).collect::<Vec<_>>()), area);
    }
}

fn colour(walker: usize) -> Color {
    COLOURS[walker % COLOURS.len()]
}

/// The rows or the columns of a board, of which a window shows some.
struct Axis {
    size: u32,
    window: u32,
    /// Where the walkers are along it.
    places: Vec<u32>,
}

impl Axis {
    /// The window's first place: as near to `first` as keeps all walkers in view with a margin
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

impl Scene for Field<'_> {
    fn ends(&self) -> (Option<u128>, u128) {
        (self.meeting(), if self.outcome.orbits.is_empty() { 0 } else { MAX_TICKS })
    }

    /// Without a meeting: the tick by which every walker has gone round its loop.
    fn end(&self) -> u128 {
        let rounds = self.outcome.orbits.iter().map(|orbit| (orbit.lead_in + orbit.period).into());
        self.meeting().or(rounds.max()).unwrap_or(0)
    }

    fn subject(&self) -> String {
        answer(self.outcome)
    }

    fn status(&self, tick: u128) -> String {
        match self.meeting() {
            Some(meeting) if tick < meeting => format!("Tick {tick} of {meeting}."),
            Some(meeting) if tick == meeting => format!("Tick {tick}: they meet."),
            Some(_) => format!("Tick {tick}, after the meeting."),
            None => format!("Tick {tick}."),
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, tick: u128) {
        let list = if area.width >= LIST + 24 { LIST } else { 0 };
        let [left, right] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(list)]).areas(area);
        self.draw_board(frame, left, tick);
        self.draw_list(frame, right, tick);
    }

    fn keys(&self) -> Vec<Help> {
        vec![("f", "follow")]
    }

    fn press(&mut self, key: KeyCode) -> bool {
        let is_own = matches!(key, KeyCode::Char('f') | KeyCode::Tab);
        self.followed =
            (self.followed + usize::from(is_own)) % self.outcome.puzzle.rules().walkers().len();
        is_own
    }
}
