//! Watching a puzzle: a place in time, and the keys that move it.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use super::player::Help;

/// Steps a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 20, 100, 1000, 100_000, 10_000_000];

pub struct Timeline {
    pub step: u128,
    /// The step at which a run stops, and the last that can be shown.
    end: u128,
    last: u128,
    speed: usize,
    /// While it runs: the part of a step that has passed.
    running: Option<f64>,
    /// While it asks for a step to go to: what has been typed.
    pub typed: Option<String>,
}

impl Timeline {
    pub fn new(end: u128, last: u128) -> Timeline {
        Timeline { step: 0, end, last, speed: 1, running: None, typed: None }
    }

    pub fn speed(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub fn go_to(&mut self, step: u128) {
        (self.step, self.running) = (step.min(self.last), None);
    }

    /// Returns whether the key was its own.
    pub fn press(&mut self, key: KeyCode) -> bool {
        match (&mut self.typed, key) {
            (Some(_), KeyCode::Char('q')) => return false,
            (Some(_), KeyCode::Esc) => self.typed = None,
            (Some(_), KeyCode::Enter) => {
                let step = self.typed.take().and_then(|typed| number(&typed));
                self.go_to(step.unwrap_or(self.step));
            }
            (Some(typed), KeyCode::Backspace) => drop(typed.pop()),
            (Some(typed), KeyCode::Char(c @ ('0'..='9' | 'e' | '^'))) if typed.len() < 38 => {
                typed.push(c)
            }
            (Some(_), _) => {}
            (_, KeyCode::Right) => self.go_to(self.step + 1),
            (_, KeyCode::Left) => self.go_to(self.step.saturating_sub(1)),
            (_, KeyCode::Home) => self.go_to(0),
            (_, KeyCode::End) => self.go_to(self.end),
            (_, KeyCode::Char('g')) => (self.typed, self.running) = (Some(String::new()), None),
            (_, KeyCode::Char('+' | '=')) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (_, KeyCode::Char('-')) => self.speed = self.speed.saturating_sub(1),
            (_, KeyCode::Char(' ')) => {
                self.step = if self.step == self.last { 0 } else { self.step };
                self.running = self.running.xor(Some(0.0));
            }
            _ => return false,
        }
        true
    }

    /// Lets time pass. Returns whether that changed anything.
    pub fn wait(&mut self, time: Duration) -> bool {
        let Some(part) = self.running else { return false };
        let steps = part + time.as_secs_f64() * f64::from(self.speed());
        let stop = if self.step < self.end { self.end } else { self.last };
        self.step = stop.min(self.step + steps as u128);
        self.running = (self.step < stop).then(|| steps.fract());
        steps >= 1.0 || self.running.is_none()
    }

    pub fn keys(&self) -> Vec<Help> {
        let run = ("Space", if self.running.is_some() { "pause" } else { "run" });
        vec![
            ("←→", "step"),
            run,
            ("+-", "speed"),
            ("Home", "start"),
            ("End", "end"),
            ("g", "go to"),
        ]
    }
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
