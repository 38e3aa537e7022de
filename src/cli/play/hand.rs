//! Trying a puzzle: keys become the moves of a [`Session`].

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use super::player::Help;
use super::vessels::Mark;
use crate::budget::Budget;
use crate::game::{Action, Scene, Session, Vessels};
use crate::grid::Facing;
use crate::text::Clean;

/// How long the look for a dead end may hold up the next key.
const GLANCE: Duration = Duration::from_millis(150);

/// A search that waits until the screen is up to date.
enum Errand {
    Hint,
    DeadEnd,
}

pub struct Hand<'a> {
    pub session: Session<'a>,
    /// For each hint.
    budget: Budget<'a>,
    /// Among vessels: the one that is pointed at, and the one that is about to be poured.
    cursor: u8,
    lifted: Option<u8>,
    /// The reply to the last key.
    reply: Option<String>,
    errand: Option<Errand>,
}

/// What a key came to.
#[derive(PartialEq)]
pub enum Pressed {
    Foreign,
    Taken,
    Moved,
}

impl<'a> Hand<'a> {
    pub fn new(session: Session<'a>, budget: Budget<'a>) -> Self {
        Hand { session, budget, cursor: 0, lifted: None, reply: None, errand: None }
    }

    pub fn press(&mut self, key: KeyCode, scene: &Scene) -> Pressed {
        self.reply = None;
        match key {
            KeyCode::Esc | KeyCode::Char('u') | KeyCode::Backspace if self.lifted.is_some() => {
                self.lifted = None
            }
            KeyCode::Char('u') | KeyCode::Backspace => {
                self.session.undo();
                self.errand = Some(Errand::DeadEnd);
            }
            KeyCode::Char('r') => {
                self.session.restart();
                self.lifted = None;
            }
            KeyCode::Char('h' | '?') => {
                (self.errand, self.reply) = (Some(Errand::Hint), Some("Looking for a hint…".into()))
            }
            _ => {
                return match scene {
                    Scene::Vessels(Vessels { vessels, .. }) => self.carry(key, vessels.len() as u8),
                    Scene::Board(_) => self.step(key),
                };
            }
        }
        Pressed::Taken
    }

    fn step(&mut self, key: KeyCode) -> Pressed {
        self.make(Action::Step(match key {
            KeyCode::Up => Some(Facing::North),
            KeyCode::Right => Some(Facing::East),
            KeyCode::Down => Some(Facing::South),
            KeyCode::Left => Some(Facing::West),
            KeyCode::Char(' ' | '.' | 'w') => None,
            _ => return Pressed::Foreign,
        }))
    }

    fn carry(&mut self, key: KeyCode, vessels: u8) -> Pressed {
        let here = Some(self.cursor);
        match key {
            KeyCode::Left | KeyCode::Up => self.cursor = (self.cursor + vessels - 1) % vessels,
            KeyCode::Right | KeyCode::Down => self.cursor = (self.cursor + 1) % vessels,
            KeyCode::Enter | KeyCode::Char(' ') => return self.choose(self.cursor),
            KeyCode::Char(digit @ '1'..='9') if digit as u8 - b'1' < vessels => {
                return self.choose(digit as u8 - b'1');
            }
            KeyCode::Char('f') => return self.make(Action::Carry { from: None, to: here }),
            KeyCode::Char('e') => return self.make(Action::Carry { from: here, to: None }),
            _ => return Pressed::Foreign,
        }
        Pressed::Taken
    }

    /// Lifts a vessel, puts it down again, or pours the lifted one into it.
    fn choose(&mut self, vessel: u8) -> Pressed {
        self.cursor = vessel;
        match self.lifted.take() {
            None => self.lifted = Some(vessel),
            Some(same) if same == vessel => {}
            from => return self.make(Action::Carry { from, to: Some(vessel) }),
        }
        Pressed::Taken
    }

    fn make(&mut self, action: Action) -> Pressed {
        (self.lifted, self.reply) = (None, self.session.play(action).err());
        if self.reply.is_some() {
            return Pressed::Taken;
        }
        self.errand = Some(Errand::DeadEnd);
        Pressed::Moved
    }

    /// Does the search that a key has asked for. Returns whether there was one.
    pub fn think(&mut self) -> bool {
        match self.errand.take() {
            Some(Errand::Hint) => self.reply = Some(self.session.hint(&self.budget)),
            Some(Errand::DeadEnd) => {
                let is_dead_end =
                    self.session.is_dead_end(&Budget { time: Some(GLANCE), ..self.budget });
                self.reply = is_dead_end.then(|| Session::DEAD_END.into());
            }
            None => return false,
        }
        true
    }

    pub fn status(&self, scene: &Scene) -> String {
        match (&self.reply, scene, self.lifted) {
            (Some(reply), ..) => reply.clone(),
            (_, Scene::Vessels(Vessels { vessels, .. }), Some(lifted)) => {
                format!("Pour {} into which jug?", Clean(vessels[usize::from(lifted)].name))
            }
            (_, Scene::Vessels(_), _)
                if self.session.actions().is_empty() && !self.session.is_won() =>
            {
                "Your turn: choose a jug, then the jug to pour it into.".into()
            }
            _ => self.session.status(),
        }
    }

    pub fn mark(&self, vessel: u8) -> Option<Mark> {
        let cursor = (self.cursor == vessel).then_some(Mark::Cursor);
        (self.lifted == Some(vessel)).then_some(Mark::Lifted).or(cursor)
    }

    pub fn keys(scene: &Scene) -> Vec<Help> {
        let moves = match *scene {
            Scene::Vessels(Vessels { has_tap, has_drain, .. }) => [
                Some(("1-9 or ←→ Enter", "jug")),
                has_tap.then_some(("f", "fill it")),
                has_drain.then_some(("e", "empty it")),
            ],
            Scene::Board(_) => [Some(("←↑↓→", "move")), Some(("Space", "wait")), None],
        };
        moves
            .into_iter()
            .flatten()
            .chain([("u", "undo"), ("r", "restart"), ("h", "hint")])
            .collect()
    }
}
