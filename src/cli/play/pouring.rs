//! A pouring puzzle in the player: the solution to watch, or one's own moves.

use crate::budget::Budget;
use crate::kind::Verdict;
use crate::pouring::view::{answer, broken_rule, comparison, goal_label, move_label};
use crate::pouring::{Levels, Move, Outcome, Rules, Step};
use crate::text::{Clean, count};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::jugs::{Jugs, Mark};
use super::player::{Help, Scene};

/// The width of the list of moves, which shows where there is room for it.
const LIST: u16 = 28;

pub struct Table<'a> {
    best: &'a Outcome<'a>,
    budget: Budget<'a>,
    is_by_hand: bool,
    /// The user's own moves.
    made: Vec<Step>,
    cursor: u8,
    /// The jug that is about to be poured.
    lifted: Option<u8>,
    /// The reply to the last key.
    reply: Option<String>,
    wants_hint: bool,
}

impl<'a> Table<'a> {
    pub fn new(best: &'a Outcome<'a>, budget: Budget<'a>) -> Self {
        let is_by_hand = best.verdict.solution().is_none();
        Table {
            best,
            budget,
            is_by_hand,
            made: Vec::new(),
            cursor: 0,
            lifted: None,
            reply: None,
            wants_hint: false,
        }
    }

    fn rules(&self) -> &'a Rules {
        self.best.puzzle.rules()
    }

    fn levels(&self) -> Levels {
        self.made.last().map_or_else(|| self.rules().start(), |step| step.levels)
    }

    /// Up to `most` of the steps on show, after the first `skipped`.
    fn steps(&self, skipped: u64, most: usize) -> Vec<Step> {
        match self.best.verdict.solution().filter(|_| !self.is_by_hand) {
            Some(solution) => solution.steps_from(skipped).take(most).collect(),
            None => self.made.iter().skip(skipped as usize).take(most).copied().collect(),
        }
    }

    fn make(&mut self, action: Move) {
        let mut levels = self.levels();
        match self.best.puzzle.play(&mut levels, self.made.len() as u64, action) {
            Ok(amount) => self.made.push(Step { action, amount, levels }),
            Err(rule) => {
                self.reply = Some(format!(
                    "Cannot {}: {}.",
                    move_label(self.rules(), action),
                    broken_rule(self.rules(), rule)
                ))
            }
        }
        self.lifted = None;
    }

    /// Lifts a jug, puts it down again, or pours the lifted one into it.
    fn choose(&mut self, jug: u8) {
        self.cursor = jug;
        match self.lifted.take() {
            None => self.lifted = Some(jug),
            Some(same) if same == jug => {}
            Some(from) => self.make(Move::Pour(from, jug)),
        }
    }

    fn hint(&self) -> String {
        let rest = self.best.puzzle.resumed(&self.levels(), self.made.len() as u64);
        match rest.solve(&self.budget).verdict {
            Verdict::Limit(limit) => format!("No hint: {limit}."),
            Verdict::Solved(solution) if self.best.is_matched_by(&solution.end()) => {
                match solution.steps().next() {
                    Some(step) => format!(
                        "Hint: {} ({} to go).",
                        move_label(self.rules(), step.action),
                        count(solution.moves(), "move")
                    ),
                    None => "You are at the goal already.".into(),
                }
            }
            _ if self.best.verdict.solution().is_none() => "The goal cannot be reached.".into(),
            _ => "The goal can no longer be reached from here. Undo a move.".into(),
        }
    }

    fn own_status(&self) -> String {
        let (moves, jugs) = (self.made.len() as u64, self.rules().jugs());
        match (self.lifted, self.made.last()) {
            (Some(jug), _) => {
                format!("Pour {} into which jug?", Clean(&jugs[usize::from(jug)].name))
            }
            _ if self.best.is_matched_by(&self.levels()) => {
                let volume = self.made.iter().map(|step| u128::from(step.amount)).sum();
                format!("You reached the goal: {}.", comparison(self.best, moves, volume))
            }
            (_, Some(step)) => {
                format!("Your move {moves}: {}.", move_label(self.rules(), step.action))
            }
            (_, None) => "Your turn: choose a jug, then the jug to pour it into.".into(),
        }
    }

    /// The moves up to the one on show, and in the solution a few after it.
    fn draw_list(&self, frame: &mut Frame, area: Rect, shown: u64) {
        let before = if self.is_by_hand { area.height } else { area.height.div_ceil(2) };
        let skipped = shown.saturating_sub(before.into());
        let lines =
            (skipped + 1..).zip(self.steps(skipped, area.height.into())).map(|(number, step)| {
                let line =
                    Line::from(format!("{number:>3} {}", move_label(self.rules(), step.action)));
                if number == shown { line.bold() } else { line.dim() }
            });
        frame.render_widget(Paragraph::new(lines.collect::<Vec<_>>()), area);
    }
}

impl Scene for Table<'_> {
    fn ends(&self) -> (Option<u128>, u128) {
        (Some(self.end()), self.end())
    }

    fn end(&self) -> u128 {
        self.best.verdict.solution().map_or(0, |solution| solution.moves().into())
    }

    fn subject(&self) -> String {
        format!(
            "Goal: {}. {}",
            goal_label(self.rules(), self.best.puzzle.goal()),
            answer(self.best)
        )
    }

    fn status(&self, step: u128) -> String {
        if self.is_by_hand {
            return self.reply.clone().unwrap_or_else(|| self.own_status());
        }
        match step.checked_sub(1).and_then(|before| self.steps(before as u64, 1).pop()) {
            Some(Step { action, amount, .. }) => {
                let done = if step == self.end() { " Done." } else { "" };
                format!(
                    "Move {step} of {}: {} ({amount}).{done}",
                    self.end(),
                    move_label(self.rules(), action)
                )
            }
            None => "The start.".into(),
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, step: u128) {
        let shown = if self.is_by_hand { self.made.len() as u64 } else { step as u64 };
        let last = shown.checked_sub(1).and_then(|before| self.steps(before, 1).pop());
        let mark = |jug: usize| match last {
            _ if self.is_by_hand && self.lifted == Some(jug as u8) => Mark::Lifted,
            _ if self.is_by_hand && self.cursor == jug as u8 => Mark::Cursor,
            Some(Step { action, .. }) if [action.from(), action.to()].contains(&Some(jug)) => {
                Mark::Changed
            }
            _ => Mark::None,
        };
        let levels = last.map_or_else(|| self.rules().start(), |step| step.levels);
        let jugs = Jugs::new(self.rules().jugs(), &levels, mark, self.is_by_hand);
        let list = if area.width >= jugs.width() + LIST { LIST } else { 0 };
        let [left, right] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(list)]).areas(area);
        frame.render_widget(jugs, left);
        self.draw_list(frame, right, shown);
    }

    fn keys(&self) -> Vec<Help> {
        if !self.is_by_hand {
            return vec![("t", "try it")];
        }
        let keys = [
            (true, ("1-9 or ←→ Enter", "jug")),
            (self.rules().has_tap(), ("f", "fill it")),
            (self.rules().has_drain(), ("e", "empty it")),
            (true, ("u", "undo")),
            (true, ("h", "hint")),
            (self.best.verdict.solution().is_some(), ("t", "solution")),
        ];
        keys.into_iter().filter_map(|(applies, help)| applies.then_some(help)).collect()
    }

    fn press(&mut self, key: KeyCode) -> bool {
        let jugs = self.rules().jugs().len() as u8;
        self.reply = None;
        match key {
            KeyCode::Char('t') => {
                self.is_by_hand = !self.is_by_hand || self.best.verdict.solution().is_none()
            }
            _ if !self.is_by_hand => return false,
            KeyCode::Left | KeyCode::Up => self.cursor = (self.cursor + jugs - 1) % jugs,
            KeyCode::Right | KeyCode::Down => self.cursor = (self.cursor + 1) % jugs,
            KeyCode::Enter | KeyCode::Char(' ') => self.choose(self.cursor),
            KeyCode::Char(digit @ '1'..='9') if digit as u8 - b'1' < jugs => {
                self.choose(digit as u8 - b'1')
            }
            KeyCode::Char('f') => self.make(Move::Fill(self.cursor)),
            KeyCode::Char('e') => self.make(Move::Empty(self.cursor)),
            KeyCode::Esc | KeyCode::Char('u') | KeyCode::Backspace if self.lifted.is_some() => {
                self.lifted = None
            }
            KeyCode::Char('u') | KeyCode::Backspace => drop(self.made.pop()),
            KeyCode::Char('h' | '?') => {
                (self.wants_hint, self.reply) = (true, Some("Looking for a hint…".into()))
            }
            _ => return false,
        }
        true
    }

    fn is_by_hand(&self) -> bool {
        self.is_by_hand
    }

    fn think(&mut self) -> bool {
        let wants_hint = std::mem::take(&mut self.wants_hint);
        if wants_hint {
            self.reply = Some(self.hint());
        }
        wants_hint
    }
}
