//! Jugs in a terminal: standing side by side where they fit, and otherwise as bars.

use crate::game::Vessels;
use crate::text::{Clean, Decimal};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

const TALLEST: u16 = 14;
const LONGEST_NAME: usize = 16;
const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Changed,
    Cursor,
    Lifted,
}

struct Shown {
    name: Span<'static>,
    amount: Span<'static>,
    /// As parts of the largest capacity.
    level: f64,
    capacity: f64,
    has_focus: bool,
}

pub struct Jugs(Vec<Shown>);

impl Jugs {
    /// Numbered jugs show the key that chooses them.
    pub fn new(
        Vessels { vessels, places, .. }: &Vessels,
        mark: impl Fn(u8) -> Option<Mark>,
        is_numbered: bool,
    ) -> Jugs {
        let largest = vessels.iter().map(|jug| jug.capacity).max().unwrap_or(0).max(1) as f64;
        let shown = (0..).zip(vessels).map(|(position, jug)| {
            let key = if is_numbered && position < 9 {
                format!("{} ", position + 1)
            } else {
                String::new()
            };
            let name =
                console::truncate_str(&Clean(jug.name).to_string(), LONGEST_NAME, "…").into_owned();
            let name = match mark(position) {
                None => Span::raw(format!(" {key}{name} ")),
                Some(Mark::Changed) => format!(" {key}{name} ").bold().yellow(),
                Some(Mark::Cursor) => format!("[{key}{name}]").bold(),
                Some(Mark::Lifted) => format!("<{key}{name}>").reversed(),
            };
            let [level, capacity] =
                [jug.level, jug.capacity].map(|units| Decimal::new(units, *places));
            let (amount, has_focus) =
                (format!("{level}/{capacity}").into(), mark(position).is_some());
            Shown {
                name,
                amount,
                level: jug.level as f64 / largest,
                capacity: jug.capacity as f64 / largest,
                has_focus,
            }
        });
        Jugs(shown.collect())
    }

    /// The columns that one standing jug needs, whatever its level.
    fn slot(&self) -> u16 {
        let widest = |jug: &Shown| {
            let digits = jug.amount.content.rsplit('/').next().map_or(0, str::len);
            jug.name.width().max(2 * digits + 1).max(jug.amount.width())
        };
        self.0.iter().map(widest).max().unwrap_or(0).max(8) as u16 + 2
    }

    /// The columns that they need to stand.
    pub fn width(&self) -> u16 {
        self.slot() * self.0.len() as u16
    }

    fn stand(&self, area: Rect, buffer: &mut Buffer) {
        let (slot, tallest) = (self.slot(), TALLEST.min(area.height - 4));
        let floor = area.y + (area.height - 3 + tallest) / 2;
        for (index, jug) in (0..).zip(&self.0) {
            let row =
                |y| Rect::new(area.x + (area.width - self.width()) / 2 + index * slot, y, slot, 1);
            let rows = (jug.capacity * f64::from(tallest)).round().max(1.0);
            // A full jug is full to its brim, and any water at all shows.
            let eighths = if jug.level > 0.0 {
                (jug.level / jug.capacity * rows * 8.0).round().max(1.0) as usize
            } else {
                0
            };
            for height in 0..rows as u16 {
                let water =
                    EIGHTHS[eighths.saturating_sub(8 * usize::from(height)).min(8)].repeat(6);
                Line::from(vec!["│".into(), water.blue(), "│".into()])
                    .centered()
                    .render(row(floor - 1 - height), buffer);
            }
            for (below, span) in
                (0..).zip(["└──────┘".into(), jug.name.clone(), jug.amount.clone()])
            {
                Line::from(span).centered().render(row(floor + below), buffer);
            }
        }
    }

    fn lie(&self, area: Rect, buffer: &mut Buffer) {
        let names = self.0.iter().map(|jug| jug.name.width()).max().unwrap_or(0) as u16;
        let longest = f64::from(area.width.saturating_sub(names + self.slot()));
        let focus = self.0.iter().rposition(|jug| jug.has_focus).unwrap_or(0);
        for (jug, row) in
            self.0.iter().skip((focus + 1).saturating_sub(area.height.into())).zip(area.rows())
        {
            let [water, all] =
                [jug.level, jug.capacity].map(|part| (part * longest).ceil() as usize);
            let gap = " ".repeat(usize::from(names) - jug.name.width());
            let air = Span::styled("░".repeat(all - water), Style::new().dim());
            let spans = [
                jug.name.clone(),
                gap.into(),
                "█".repeat(water).blue(),
                air,
                " ".into(),
                jug.amount.clone(),
            ];
            Line::from_iter(spans).render(row, buffer);
        }
    }
}

impl Widget for Jugs {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if area.width >= self.width() && area.height >= 8 {
            self.stand(area, buffer)
        } else {
            self.lie(area, buffer)
        }
    }
}
