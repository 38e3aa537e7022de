//! The player's screen: a scene in a frame, which is either watched or tried.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::board::Window;
use super::hand::{Hand, Pressed};
use super::timeline::Timeline;
use super::vessels::{Jugs, Mark};
use crate::budget::Budget;
use crate::cli::console::ADVICE;
use crate::game::{Action, Scene, Session};
use crate::puzzle::Outcome;
use crate::text::Clean;
use crate::view;

const SMALLEST_WINDOW: (u16, u16) = (24, 9);
/// The width of the list of moves, which shows where there is room for it.
const LIST: u16 = 28;
/// How long a passing scene, such as one step of a hunter, stays on the screen.
const BEAT: Duration = Duration::from_millis(120);
/// How many steps of a piece's trail are shown.
const TRAIL: u128 = 6;

/// A key, and what it does.
pub type Help = (&'static str, &'static str);

pub struct Player<'a> {
    outcome: &'a Outcome<'a>,
    timeline: Timeline,
    /// For a puzzle with moves to make.
    hand: Option<Hand<'a>>,
    is_trying: bool,
    /// Whether the user has asked for the answer, or has not asked to be spared it.
    shows_answer: bool,
    /// The scene on the screen, and those of the same move that are yet to come.
    scenes: VecDeque<Scene<'a>>,
    /// How long the first of them has been shown.
    shown: Duration,
    window: Window,
}

impl<'a> Player<'a> {
    /// `budget` is for each hint.
    pub fn new(outcome: &'a Outcome, budget: Budget<'a>, tries: bool) -> Player<'a> {
        let (findings, game) = (outcome.findings(), outcome.puzzle.abilities().game());
        let hand = game.map(|game| Hand::new(Session::new(game, findings.best(), ADVICE), budget));
        let mut player = Player {
            outcome,
            timeline: Timeline::new(findings.end(), findings.last()),
            is_trying: hand.is_some() && (tries || findings.last() == 0),
            hand,
            shows_answer: !tries,
            scenes: VecDeque::new(),
            shown: Duration::ZERO,
            window: Window::default(),
        };
        player.show(false);
        player
    }

    fn hand(&self) -> Option<&Hand<'a>> {
        self.hand.as_ref().filter(|_| self.is_trying)
    }

    /// Brings the scene up to date, by way of the move's passing scenes if it `has_moved`.
    fn show(&mut self, has_moved: bool) {
        let mut scenes = match self.hand() {
            Some(hand) => hand.session.scenes(),
            None => self.outcome.findings().scenes(self.timeline.step),
        };
        let skipped = if has_moved { 0 } else { scenes.len() - 1 };
        (self.scenes, self.shown) = (scenes.split_off(skipped).into(), Duration::ZERO);
    }

    /// Whether `t` has something to switch to.
    fn can_switch(&self) -> bool {
        self.hand.is_some() && (self.outcome.findings().last() > 0 || !self.shows_answer)
    }

    pub fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        let step = self.timeline.step;
        let pressed = match self.hand.as_mut().filter(|_| self.is_trying) {
            Some(hand) => hand.press(key, &self.scenes[0]),
            None if !self.timeline.press(key) => Pressed::Foreign,
            None if self.timeline.step == step + 1 => Pressed::Moved,
            None => Pressed::Taken,
        };
        match key {
            _ if pressed != Pressed::Foreign => {}
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return ControlFlow::Break(()),
            KeyCode::Char('t') if self.can_switch() => {
                self.is_trying = !self.is_trying || self.outcome.findings().last() == 0;
                self.shows_answer = true;
                self.timeline.go_to(step);
            }
            KeyCode::Char('f') | KeyCode::Tab => self.window.follow_next(),
            _ => {}
        }
        self.show(pressed == Pressed::Moved);
        ControlFlow::Continue(())
    }

    /// Lets time pass. Returns whether that changed anything. Time stands still for the
    /// timeline while a move's passing scenes are shown.
    pub fn wait(&mut self, time: Duration) -> bool {
        if self.scenes.len() > 1 {
            self.shown += time;
            if self.shown >= BEAT {
                self.scenes.pop_front();
                self.shown = Duration::ZERO;
            }
            return self.shown.is_zero();
        }
        let (step, has_changed) = (self.timeline.step, self.timeline.wait(time));
        if self.timeline.step != step {
            self.show(BEAT * self.timeline.speed() < Duration::from_secs(1));
        }
        has_changed
    }

    /// Does slow work that a key has asked for, after the screen has caught up. Returns whether
    /// there was any.
    pub fn think(&mut self) -> bool {
        self.scenes.len() == 1 && self.hand.as_mut().is_some_and(Hand::think)
    }

    fn keys(&self) -> Vec<Help> {
        if self.timeline.typed.is_some() {
            return vec![("Enter", "go"), ("Esc", "cancel")];
        }
        let scene = &self.scenes[0];
        let own = if self.is_trying { Hand::keys(scene) } else { self.timeline.keys() };
        let follow = matches!(scene, Scene::Board(_)).then_some(("f", "follow"));
        let switch =
            self.can_switch().then_some(("t", if self.is_trying { "solution" } else { "try it" }));
        [("q", "quit")].into_iter().chain(own).chain(follow).chain(switch).collect()
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let wrapped = |text: String| Paragraph::new(text).wrap(Wrap { trim: true });
        if area.width < SMALLEST_WINDOW.0 || area.height < SMALLEST_WINDOW.1 {
            return frame.render_widget(wrapped("The window is too small. q quits.".into()), area);
        }
        let status = match (self.hand(), &self.timeline.typed) {
            (Some(hand), _) => hand.status(&self.scenes[0]),
            (_, Some(typed)) => format!("Go to step (such as 12 or 1e9): {typed}_"),
            _ => self.outcome.findings().caption(self.timeline.step),
        };
        let keys = help_lines(&self.keys(), area.width);
        let spare = u16::from(area.height >= 16);
        let heights =
            [1, 2 * spare].map(Constraint::Length).into_iter().chain([Constraint::Fill(1)]);
        let heights = heights.chain([2, keys.len() as u16].map(Constraint::Length));
        let [top, subject, middle, bottom, help] = Layout::vertical(heights).areas(area);

        let title = self.outcome.puzzle.about.title.as_deref().unwrap_or("pourchase");
        frame.render_widget(Line::from(Clean(title).to_string()).bold(), top);
        if !self.is_trying {
            let speed = Span::raw(format!(" {}/s", self.timeline.speed()));
            frame.render_widget(speed.dim().into_right_aligned_line(), top);
        }
        let goal =
            self.hand.as_ref().map(|_| format!("Goal: {}. ", view::goal(self.outcome.puzzle)));
        let answer = self.shows_answer.then(|| view::sentence(self.outcome, &ADVICE));
        frame.render_widget(wrapped(goal.into_iter().chain(answer).collect()), subject);
        self.draw_scene(frame, middle);
        frame.render_widget(wrapped(status).bold(), bottom);
        frame.render_widget(Paragraph::new(keys), help);
    }

    fn draw_scene(&mut self, frame: &mut Frame, area: Rect) {
        let (moves, latest) = self.moves(area.height);
        match &self.scenes[0] {
            Scene::Vessels(vessels) => {
                let mark = |vessel: u8| {
                    let has_changed = matches!(latest, Some(Action::Carry { from, to }) if [from, to].contains(&Some(vessel)));
                    self.hand()
                        .and_then(|hand| hand.mark(vessel))
                        .or(has_changed.then_some(Mark::Changed))
                };
                let jugs = Jugs::new(vessels, mark, self.is_trying);
                let list = if area.width >= jugs.width() + LIST { LIST } else { 0 };
                let [left, right] =
                    Layout::horizontal([Constraint::Fill(1), Constraint::Length(list)]).areas(area);
                frame.render_widget(jugs, left);
                frame.render_widget(Paragraph::new(moves), right);
            }
            Scene::Board(tableau) => {
                let step = if self.is_trying { 0 } else { self.timeline.step };
                let earlier =
                    (1..=TRAIL.min(step)).map(|back| self.outcome.findings().scenes(step - back));
                let trail = earlier.filter_map(|mut scenes| match scenes.pop()? {
                    Scene::Board(tableau) => Some(tableau),
                    Scene::Vessels(_) => None,
                });
                self.window.draw(frame, area, tableau, &trail.collect::<Vec<_>>());
            }
        }
    }

    /// A list of the moves up to the latest, and in the solution a few after it; and that move.
    fn moves(&self, rows: u16) -> (Vec<Line<'static>>, Option<Action>) {
        let Some(game) = self.outcome.puzzle.abilities().game() else { return Default::default() };
        let own = self.hand().map(|hand| hand.session.actions());
        let latest = own.as_ref().map_or(self.timeline.step as u64, |own| own.len() as u64);
        let skipped =
            latest.saturating_sub(if own.is_some() { rows } else { rows.div_ceil(2) }.into());
        let actions: Vec<_> = match own {
            Some(own) => own[skipped as usize..].into(),
            None => self.outcome.findings().actions(skipped).take(rows.into()).collect(),
        };
        let lines = (skipped + 1..).zip(&actions).map(|(number, &action)| {
            let line = Line::from(format!("{number:>3} {}", game.label(action)));
            if number == latest { line.bold() } else { line.dim() }
        });
        (lines.collect(), actions.iter().take((latest - skipped) as usize).next_back().copied())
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
