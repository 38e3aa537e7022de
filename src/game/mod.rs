//! What every puzzle with moves shares.
//!
//! A game has a start, moves in canonical order and a goal. From its one move function,
//! [`Playable::play`], it gets a plain search that also counts and lists the best [`Routes`],
//! the judging of plans, and a [`Session`] in which a person plays.
//!
//! A position is a row of numbers, such as the levels of the jugs. Only the game knows what
//! they mean.

mod judge;
mod positions;
pub(crate) mod prose;
mod routes;
mod scene;
mod session;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use judge::Trial;
use judge::comparison;
pub use judge::{Judgement, Ruling};
pub(crate) use positions::Positions;
pub(crate) use routes::Routes;
pub(crate) use scene::{Action, Piece, Role, Scene, Tableau, Vessel, Vessels, label};
pub(crate) use session::Session;
pub(crate) use table::{Entry, Link, MOST_POSITIONS, MoveTable};

use hashbrown::HashMap;

use crate::budget::{Budget, Limit, Meter};
use crate::read::Invalid;
use crate::text::count;

/// How badly a position misses the goal: 0 for not at all.
pub(crate) type Miss = u128;

/// What some moves cost. Less is better, and volume counts first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost {
    /// 0 unless the game [weighs](Playable::weighs) its moves.
    pub volume: u128,
    pub moves: u64,
}

impl Cost {
    /// With one more move.
    fn plus(self, volume: u64) -> Cost {
        Cost { volume: self.volume + u128::from(volume), moves: self.moves + 1 }
    }
}

/// The canonical solution from some position, in brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Best {
    pub miss: Miss,
    pub cost: Cost,
    /// Its first move, if it needs any.
    pub first: Option<Action>,
}

/// The best solution, `None` if there is provably none, or what ran out.
pub(crate) type Sought = Result<Option<Best>, Limit>;

/// The rules of a game.
pub(crate) trait Playable: Telling + Sync {
    fn start(&self) -> Vec<u64>;

    /// The most that each number of a position can be.
    fn tops(&self) -> Vec<u64>;

    /// Every move that the rules know, legal at the moment or not, in canonical order.
    fn actions(&self) -> Vec<Action>;

    /// Makes a move, and returns its volume if the game weighs moves, or else 0. A move that is
    /// illegal or loses gives `None`, and may leave anything in `position`.
    fn play(&self, position: &mut [u64], action: Action) -> Option<u64>;

    /// `Some(0)` at the goal, more where a solution may settle if the goal is out of reach, and
    /// `None` where none may end.
    fn miss(&self, position: &[u64]) -> Option<Miss>;

    /// The most moves that a solution may have.
    fn max_moves(&self) -> Option<u64> {
        None
    }

    /// If the least volume is sought: how many decimal places a volume has.
    fn weighs(&self) -> Option<u8> {
        None
    }

    /// The best way on from a position that `made` moves have led to. A game that has a faster
    /// search than the plain one puts it here.
    fn best(&self, position: &[u64], made: u64, budget: &Budget) -> Sought {
        Ok(Routes::search(self, position, made, 0, &Meter::new(budget))?.best())
    }
}

/// Why [`Playable::play`] gave `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    /// A clause, such as "A is already full".
    pub why: String,
    /// Whether the move can be made, but loses.
    pub is_loss: bool,
}

/// A game in words and pictures. Names in the words are safe to print.
pub(crate) trait Telling {
    /// The goal as a clause.
    fn goal(&self) -> String;

    /// A move in a sentence, such as "pour A → B".
    fn label(&self, action: Action) -> String;

    /// A move as a line of a plan.
    fn plan_line(&self, action: Action) -> String;

    /// Reads a plan, and makes its moves in `trial`.
    ///
    /// # Errors
    /// For each step that has no meaning, or more than one.
    fn read_plan(&self, text: &str, trial: &mut Trial) -> Result<(), Invalid>;

    /// Why a move that is illegal or loses does so.
    fn refusal(&self, position: &[u64], action: Action) -> Refusal;

    /// A position as a clause, such as "A = 3 and B = 0".
    fn describe(&self, position: &[u64]) -> String;

    fn scene(&self, position: &[u64]) -> Scene<'_>;

    /// What an onlooker sees of a move before the position that it leads to, such as the steps
    /// of a hunter. For a move that loses, the last scene shows how.
    fn passing_scenes(&self, _position: &[u64], _action: Action) -> Vec<Scene<'_>> {
        Vec::new()
    }
}

/// The line of a plan for each move, with its line end. A plan may have very many.
pub(crate) fn plan_lines(game: &dyn Playable) -> HashMap<Action, String> {
    game.actions().into_iter().map(|action| (action, game.plan_line(action) + "\n")).collect()
}

/// Why no move can follow the `most` that are allowed.
pub(crate) fn spent(most: u64) -> Refusal {
    Refusal { why: format!("max_moves allows only {}", count(most, "move")), is_loss: false }
}

/// Makes a person's move after `made` others, from `from` into `to`.
fn try_move(
    game: &dyn Playable,
    from: &[u64],
    made: u64,
    action: Action,
    to: &mut Vec<u64>,
) -> Result<u64, Refusal> {
    if let Some(most) = game.max_moves().filter(|&most| made >= most) {
        return Err(spent(most));
    }
    from.clone_into(to);
    game.play(to, action).ok_or_else(|| game.refusal(from, action))
}
