//! A person's own moves: history, undo, hints and dead ends, for any front end.

use super::{Action, Cost, Miss, Playable, Scene, Sought, comparison, try_move};
use crate::budget::Budget;
use crate::render::Advice;
use crate::text::{count, sentence};

/// A move that was made.
struct Made {
    action: Action,
    position: Vec<u64>,
    cost: Cost,
}

pub(crate) struct Session<'a> {
    game: &'a dyn Playable,
    /// From the start.
    best: Sought,
    advice: Advice,
    start: Vec<u64>,
    history: Vec<Made>,
    /// A move after those that lost, and how. Only an undo leads on from there.
    loss: Option<(Action, String)>,
}

impl<'a> Session<'a> {
    pub fn new(game: &'a dyn Playable, best: Sought, advice: Advice) -> Self {
        Session { game, best, advice, start: game.start(), history: Vec::new(), loss: None }
    }

    fn position_after(&self, moves: usize) -> &[u64] {
        self.history[..moves].last().map_or(&self.start, |made| &made.position)
    }

    fn position(&self) -> &[u64] {
        self.position_after(self.history.len())
    }

    fn cost(&self) -> Cost {
        self.history.last().map_or_else(Cost::default, |made| made.cost)
    }

    /// How near the goal a solution has to come.
    fn least_miss(&self) -> Miss {
        self.best.ok().flatten().map_or(0, |best| best.miss)
    }

    pub fn is_won(&self) -> bool {
        self.loss.is_none() && self.game.miss(self.position()) == Some(self.least_miss())
    }

    /// The moves so far.
    pub fn actions(&self) -> Vec<Action> {
        let made = self.history.iter().map(|made| made.action);
        made.chain(self.loss.as_ref().map(|&(action, _)| action)).collect()
    }

    /// Makes a move, even one that loses, or says in a sentence which rule is in the way.
    pub fn play(&mut self, action: Action) -> Result<(), String> {
        if self.loss.is_some() {
            return Err(self.status());
        }
        let (mut position, cost) = (Vec::new(), self.cost());
        match try_move(self.game, self.position(), cost.moves, action, &mut position) {
            Ok(volume) => self.history.push(Made { action, position, cost: cost.plus(volume) }),
            Err(refusal) if refusal.is_loss => self.loss = Some((action, refusal.why)),
            Err(refusal) => {
                return Err(format!("Cannot {}: {}.", self.game.label(action), refusal.why));
            }
        }
        Ok(())
    }

    pub fn undo(&mut self) {
        if self.loss.take().is_none() {
            self.history.pop();
        }
    }

    pub fn restart(&mut self) {
        (self.history, self.loss) = (Vec::new(), None);
    }

    /// The last move as an onlooker sees it. The last scene is the present.
    pub fn scenes(&self) -> Vec<Scene<'a>> {
        let mut scenes = match (&self.loss, self.history.last()) {
            (Some((action, _)), _) => self.game.passing_scenes(self.position(), *action),
            (None, Some(made)) => {
                self.game.passing_scenes(self.position_after(self.history.len() - 1), made.action)
            }
            (None, None) => Vec::new(),
        };
        if self.loss.is_none() || scenes.is_empty() {
            scenes.push(self.game.scene(self.position()));
        }
        scenes
    }

    /// How things stand, in a sentence.
    pub fn status(&self) -> String {
        match (&self.loss, self.history.last()) {
            (Some((_, how)), _) => format!("{} Undo a move.", sentence(how)),
            _ if self.is_won() => {
                let (own, best) = (self.cost(), &self.best);
                format!("You reached the goal: {}.", comparison(self.game, own, best, &self.advice))
            }
            (_, Some(Made { action, cost, .. })) => {
                format!("Your move {}: {}.", cost.moves, self.game.label(*action))
            }
            (_, None) => "Your turn.".into(),
        }
    }

    /// The best way on that still comes as near the goal as a solution has to.
    fn onward(&self, budget: &Budget) -> Sought {
        let best = self.game.best(self.position(), self.cost().moves, budget)?;
        Ok(best.filter(|best| best.miss == self.least_miss()))
    }

    /// Whether the moves so far have provably thrown away a goal that could be reached.
    pub fn is_dead_end(&self, budget: &Budget) -> bool {
        self.loss.is_none() && matches!(self.best, Ok(Some(_))) && self.onward(budget) == Ok(None)
    }

    /// The next move of a best solution from here, or why there is none, in a sentence.
    pub fn hint(&self, budget: &Budget) -> String {
        if self.loss.is_some() {
            return self.status();
        }
        match self.onward(budget) {
            Err(limit) => format!("No hint: {}.", self.advice.on(limit)),
            Ok(Some(best)) => best.first.map_or("You are at the goal already.".into(), |action| {
                let left = count(best.cost.moves, "move");
                format!("Hint: {} ({left} to go).", self.game.label(action))
            }),
            Ok(None) if self.history.is_empty() || self.best == Ok(None) => {
                "The goal cannot be reached.".into()
            }
            Ok(None) => Self::DEAD_END.into(),
        }
    }

    pub const DEAD_END: &'static str = "The goal can no longer be reached from here. Undo a move.";
}
