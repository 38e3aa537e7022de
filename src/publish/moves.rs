//! A table of moves with its words and scenes, laid out to pack well.
//!
//! Numbers run in columns, one for each action, in which neighbours are alike. A move holds how
//! far on the next position is, and a passing scene what has changed, since those repeat where
//! the positions themselves do not.

use itertools::Itertools;
use serde::Serialize;

use super::data::{Amounts, Dictionary, gesture};
use crate::budget::{Limit, Meter};
use crate::game::{Action, Best, Entry, Link, Miss, MoveTable, Playable, spent};
use crate::text::sentence;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Moves {
    start: usize,
    goals: Vec<usize>,
    scenes: Vec<Vec<i32>>,
    actions: Vec<Wording>,
    jump: Vec<Vec<i32>>,
    effect: Vec<Vec<u32>>,
    effects: Dictionary<Effect>,
    allowance: Option<Allowance>,
    places: Option<u8>,
    may_settle: bool,
    guide: Option<Guide>,
}

#[derive(Serialize)]
struct Wording {
    gesture: String,
    label: String,
    line: String,
}

#[derive(Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
struct Effect {
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_loss: bool,
    film: Vec<Vec<(u8, i32)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    volume: Option<String>,
}

#[derive(Serialize)]
struct Allowance {
    moves: u64,
    why: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Guide {
    left: Vec<i64>,
    hint: Vec<usize>,
    best: Option<Score>,
    is_exact: bool,
}

#[derive(Serialize)]
struct Score {
    moves: u64,
    volume: String,
}

impl Moves {
    /// `best` is `None` where the answer is kept back. Only the goal itself then ends a game,
    /// since to say how close is close enough would be to give the answer.
    pub fn of(
        game: &dyn Playable,
        table: &MoveTable,
        best: Option<Option<Best>>,
        amounts: &mut Amounts,
        meter: &Meter,
    ) -> Result<Moves, Limit> {
        let miss = best.flatten().map_or(0, |best| best.miss);
        let wording = |&action: &Action| Wording {
            gesture: gesture(action),
            label: game.label(action),
            line: game.plan_line(action),
        };
        let mut moves = Moves {
            start: table.start,
            goals: table.entries.iter().positions(|entry| entry.miss == Some(miss)).collect(),
            scenes: Vec::new(),
            actions: table.actions.iter().map(wording).collect(),
            jump: vec![vec![0; table.entries.len()]; table.actions.len()],
            effect: vec![vec![0; table.entries.len()]; table.actions.len()],
            effects: Dictionary::default(),
            allowance: game.max_moves().map(|moves| Allowance { moves, why: spent(moves).why }),
            places: game.weighs(),
            may_settle: table.may_settle(),
            guide: best.map(|best| Guide::of(table, best, miss)),
        };
        // For the positions that have no links.
        moves.effects.place(Effect::default());
        let (mut claim, mut held) = (meter.claim(), 0);
        for (from, Entry { position, links, .. }) in table.entries.iter().enumerate() {
            let scene = amounts.numbers(&game.scene(position));
            for (index, (&action, &link)) in table.actions.iter().zip(links).enumerate() {
                let effect = Effect::of(game, position, action, link, &scene, amounts);
                let (bytes, known) = (effect.bytes(), moves.effects.len());
                moves.effect[index][from] = moves.effects.place(effect) as u32;
                moves.jump[index][from] = link.map_or(0, |link| link.to as i32 - from as i32);
                held += bytes * (moves.effects.len() - known);
                meter.spend(bytes / 4)?;
            }
            // They will be there once more as text.
            claim.set(2 * held)?;
            moves.scenes.resize(scene.len(), Vec::new());
            moves.scenes.iter_mut().zip(scene).for_each(|(column, number)| column.push(number));
        }
        Ok(moves)
    }
}

impl Effect {
    /// Of a move from a position that looks like `scene`.
    fn of(
        game: &dyn Playable,
        position: &[u64],
        action: Action,
        link: Option<Link>,
        scene: &[i32],
        amounts: &mut Amounts,
    ) -> Effect {
        let refusal = link.is_none().then(|| game.refusal(position, action));
        let is_loss = refusal.as_ref().is_some_and(|refusal| refusal.is_loss);
        let is_made = link.is_some() || is_loss;
        let passing = if is_made { game.passing_scenes(position, action) } else { Vec::new() };
        let (mut film, mut before) = (Vec::new(), scene.to_vec());
        for scene in passing.iter().map(|scene| amounts.numbers(scene)) {
            let changes = (0..).zip(scene.iter().zip(&before).map(|(new, old)| new - old));
            film.push(changes.filter(|&(_, by)| by != 0).collect());
            before = scene;
        }
        Effect {
            why: refusal.map(|it| if is_loss { sentence(&it.why) } else { it.why }),
            is_loss,
            film,
            volume: link.filter(|link| link.volume > 0).map(|link| link.volume.to_string()),
        }
    }

    fn bytes(&self) -> usize {
        let film = self.film.iter().map(|scene| size_of_val(scene) + size_of_val(&scene[..]));
        size_of::<Effect>() + self.why.as_ref().map_or(0, String::len) + film.sum::<usize>()
    }
}

impl Guide {
    fn of(table: &MoveTable, best: Option<Best>, miss: Miss) -> Guide {
        let step = |way: Option<Best>| {
            let first = way.and_then(|way| way.first);
            let hint = first.and_then(|first| table.actions.iter().position(|&it| it == first));
            (way.map_or(-1, |way| way.cost.moves as i64), hint.unwrap_or(0))
        };
        let (left, hint) = table.ways_on(miss).into_iter().map(step).unzip();
        let best = best
            .map(|Best { cost, .. }| Score { moves: cost.moves, volume: cost.volume.to_string() });
        Guide { left, hint, best, is_exact: miss == 0 }
    }
}
