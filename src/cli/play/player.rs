//! What playing has in common for all kinds: a place in time, the keys that move it, and the
//! frame around the scene.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::budget::Budget;
use crate::puzzle::{Detail, Outcome};
use crate::text::Clean;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::{chase, pouring};

/// Steps a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 20, 100, 1000, 100_000, 10_000_000];
const SMALLEST_WINDOW: (u16, u16) = (24, 9);

/// A key, and what it does.
pub type Help = (&'static str, &'static str);

/// One kind of puzzle on the screen.
pub trait Scene {
    /// The step at which a run stops, if any, and the last step that can be shown.
    fn ends(&self) -> (Option<u128>, u128);
    /// The step that the End key goes to.
    fn end(&self) -> u128;
    /// The goal or the answer, for the top of the screen.
    fn subject(&self) -> String;
    /// What is happening at a step.
    fn status(&self, step: u128) -> String;
    fn draw(&mut self, frame: &mut Frame, area: Rect, step: u128);
    fn keys(&self) -> Vec<Help>;
    /// Returns whether the key was the scene's own.
    fn press(&mut self, key: KeyCode) -> bool;

    /// Whether the user is making the moves, so that there is no time to move in.
    fn is_by_hand(&self) -> bool {
        false
    }

    /// Does slow work that a key has asked for, after the screen has said so. Returns whether
    /// there was any.
    fn think(&mut self) -> bool {
        false
    }
}

pub struct Player<'a> {
    title: String,
    scene: Box<dyn Scene + 'a>,
    step: u128,
    speed: usize,
    /// While it runs: the part of a step that has passed.
    running: Option<f64>,
    /// While it asks for a step to go to: what has been typed.
    typed: Option<String>,
}

impl<'a> Player<'a> {
    /// `budget` is for each hint.
    pub fn new(outcome: &'a Outcome, budget: Budget<'a>) -> Player<'a> {
        let scene: Box<dyn Scene> = match &outcome.detail {
            Detail::Pouring(outcome) => Box::new(pouring::Table::new(outcome, budget)),
            Detail::Chase(outcome) => Box::new(chase::Field::new(outcome)),
        };
        let title = Clean(outcome.puzzle.about.title.as_deref().unwrap_or("pourchase")).to_string();
        Player { title, scene, step: 0, speed: 1, running: None, typed: None }
    }

    fn go_to(&mut self, step: u128) {
        (self.step, self.running) = (step.min(self.scene.ends().1), None);
    }

    pub fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        if let Some(mut typed) = self.typed.take() {
            match key {
                KeyCode::Esc => return ControlFlow::Continue(()),
                KeyCode::Enter => {
                    self.go_to(number(&typed).unwrap_or(self.step));
                    return ControlFlow::Continue(());
                }
                KeyCode::Backspace => drop(typed.pop()),
                KeyCode::Char(c @ ('0'..='9' | 'e' | '^')) if typed.len() < 38 => typed.push(c),
                KeyCode::Char('q') => return ControlFlow::Break(()),
                _ => {}
            }
            self.typed = Some(typed);
            return ControlFlow::Continue(());
        }
        match key {
            _ if self.scene.press(key) => {
                self.running = self.running.filter(|_| !self.scene.is_by_hand())
            }
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return ControlFlow::Break(()),
            _ if self.scene.is_by_hand() => {}
            KeyCode::Right => self.go_to(self.step + 1),
            KeyCode::Left => self.go_to(self.step.saturating_sub(1)),
            KeyCode::Home => self.go_to(0),
            KeyCode::End => self.go_to(self.scene.end()),
            KeyCode::Char('g') => (self.typed, self.running) = (Some(String::new()), None),
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Char(' ') => {
                self.step = if Some(self.step) == self.scene.ends().0 { 0 } else { self.step };
                self.running = self.running.xor(Some(0.0));
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    /// Lets time pass. Returns whether that changed anything.
    pub fn wait(&mut self, time: Duration) -> bool {
        let Some(part) = self.running else { return false };
        let (steps, (stop, last)) =
            (part + time.as_secs_f64() * f64::from(SPEEDS[self.speed]), self.scene.ends());
        let stop = stop.filter(|&stop| stop > self.step).unwrap_or(last);
        self.step = stop.min(self.step + steps as u128);
        self.running = (self.step < stop).then(|| steps.fract());
        steps >= 1.0 || self.running.is_none()
    }

    pub fn think(&mut self) -> bool {
        self.scene.think()
    }

    fn keys(&self) -> Vec<Help> {
        if self.typed.is_some() {
            return vec![("Enter", "go"), ("Esc", "cancel")];
        }
        let run = ("Space", if self.running.is_some() { "pause" } else { "run" });
        let in_time = [
            ("←→", "step"),
            run,
            ("+-", "speed"),
            ("Home", "start"),
            ("End", "end"),
            ("g", "go to"),
        ];
        let in_time = in_time.into_iter().filter(|_| !self.scene.is_by_hand());
        [("q", "quit")].into_iter().chain(in_time).chain(self.scene.keys()).collect()
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let wrapped = |text: String| Paragraph::new(text).wrap(Wrap { trim: true });
        if area.width < SMALLEST_WINDOW.0 || area.height < SMALLEST_WINDOW.1 {
            return frame.render_widget(wrapped("The window is too small. q quits.".into()), area);
        }
        let status = match &self.typed {
            Some(typed) => format!("Go to step (such as 12 or 1e9): {typed}_"),
            None => self.scene.status(self.step),
        };
        let keys = help_lines(&self.keys(), area.width);
        let spare = u16::from(area.height >= 16);
        let heights =
            [1, 2 * spare].map(Constraint::Length).into_iter().chain([Constraint::Fill(1)]);
        let heights = heights.chain([2, keys.len() as u16].map(Constraint::Length));
        let [top, subject, middle, bottom, help] = Layout::vertical(heights).areas(area);

        let speed = if self.scene.is_by_hand() {
            String::new()
        } else {
            format!(" {}/s", SPEEDS[self.speed])
        };
        frame.render_widget(Line::from(self.title.as_str()).bold(), top);
        frame.render_widget(Span::raw(speed).dim().into_right_aligned_line(), top);
        frame.render_widget(wrapped(self.scene.subject()), subject);
        self.scene.draw(frame, middle, self.step);
        frame.render_widget(wrapped(status).bold(), bottom);
        frame.render_widget(Paragraph::new(keys), help);
    }
}

/// The keys, on as many lines as they need.
fn help_lines(keys: &[Help], width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::<Line>::new();
    for &(key, job) in keys {
        let item = Line::from(vec![key.cyan().bold(), format!(" {job}  ").dim()]);
        match lines.last_mut().filter(|line| line.width() + item.width() <= usize::from(width) + 2)
        {
            Some(line) => line.extend(item),
            None => lines.push(item),
        }
    }
    lines
}

/// "1200", "12e2" or "10^9".
fn number(text: &str) -> Option<u128> {
    let power = |base: u128, exponent: &str| Some(base.saturating_pow(exponent.parse().ok()?));
    match (text.split_once('e'), text.split_once('^')) {
        (Some((factor, exponent)), _) => {
            Some(power(10, exponent)?.saturating_mul(factor.parse().ok()?))
        }
        (_, Some((base, exponent))) => power(base.parse().ok()?, exponent),
        _ => text.parse().ok(),
    }
}
