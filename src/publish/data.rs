//! What the script gets of one puzzle: JSON, deflated, in base 64, which holds no markup and is
//! unpacked only when the puzzle is opened. `script/data.js` describes each field.

use std::hash::Hash;
use std::ops::RangeInclusive;

use base64::prelude::{BASE64_STANDARD, Engine};
use hashbrown::HashMap;
use itertools::Itertools;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::{Serialize, Serializer};

use super::moves::Moves;
use crate::budget::{Limit, Meter};
use crate::game::{Action, MoveTable, Piece, Playable, Scene};
use crate::kind::Findings;
use crate::puzzle::Outcome;
use crate::read::field::Words;
use crate::render::Advice;
use crate::text::{Decimal, count};
use crate::view;

/// The most steps of a replay, and how many are shown from each end of a longer one.
const MOST_STEPS: u128 = 2000;
const END_STEPS: u128 = 200;
/// Deflate's usual balance of time and size.
const PACKING_LEVEL: u8 = 6;

/// Distinct values, each known by its place in the list.
pub(super) struct Dictionary<T>(HashMap<T, usize>);

impl<T> Default for Dictionary<T> {
    fn default() -> Self {
        Dictionary(HashMap::new())
    }
}

impl<T: Hash + Eq> Dictionary<T> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn place(&mut self, value: T) -> usize {
        let next = self.len();
        *self.0.entry(value).or_insert(next)
    }
}

impl<T: Serialize> Serialize for Dictionary<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().sorted_by_key(|entry| entry.1).map(|entry| entry.0))
    }
}

/// The levels that scenes show. They go as text, since a script's numbers would round them.
#[derive(Default, Serialize)]
pub(super) struct Amounts(Dictionary<Amount>);

#[derive(PartialEq, Eq, Hash)]
struct Amount(Decimal);

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl Amounts {
    /// A scene as `script/vessels.js` or `script/board.js` reads it.
    pub fn numbers(&mut self, scene: &Scene) -> Vec<i32> {
        match scene {
            Scene::Vessels(scene) => {
                let levels = scene.vessels.iter().map(|it| Decimal::new(it.level, scene.places));
                levels.map(|level| self.0.place(Amount(level)) as i32).collect()
            }
            Scene::Board(scene) => {
                let pieces = scene.pieces.iter().flat_map(pose);
                [scene.is_switched.into()].into_iter().chain(pieces).collect()
            }
        }
    }
}

/// A piece's row, column and bearing: its facing, 4 if it has none, or -1 if it is gone.
pub(super) fn pose(piece: &Piece) -> [i32; 3] {
    let bearing = piece.facing.map_or(4, |facing| facing as i32);
    // The row or column before the first wraps round to -1.
    piece.cell.map_or([0, 0, -1], |cell| [cell.row as i32, cell.column as i32, bearing])
}

/// What a hand does on a stage to make a move.
pub(super) fn gesture(action: Action) -> String {
    let spot = |vessel: Option<u8>, other: &str| vessel.map_or(other.into(), |it| it.to_string());
    match action {
        Action::Carry { from, to } => format!("{}>{}", spot(from, "tap"), spot(to, "drain")),
        Action::Step(facing) => facing.map_or("wait", |facing| facing.word()).into(),
    }
}

#[derive(Serialize)]
pub(super) struct Data {
    amounts: Amounts,
    table: Option<Moves>,
    answer: Option<Answer>,
}

#[derive(Serialize)]
struct Answer {
    sentence: String,
    figure: Option<String>,
    replay: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    scenes: Vec<Vec<i32>>,
    caption: String,
    gesture: Option<String>,
}

impl Data {
    pub fn of(
        outcome: &Outcome,
        answers: bool,
        table: Option<(&dyn Playable, &MoveTable)>,
        meter: &Meter,
    ) -> Result<Data, Limit> {
        let mut amounts = Amounts::default();
        let best = answers.then(|| outcome.findings().best()).transpose()?;
        let table = table.map(|(game, table)| Moves::of(game, table, best, &mut amounts, meter));
        let table = table.transpose()?;
        let replay = answers.then(|| replay(outcome.findings(), &mut amounts, meter));
        let answer = replay.transpose()?.map(|replay| Answer {
            sentence: view::sentence(outcome, &Advice::default()),
            figure: outcome.figures().next().map(|(_, figure)| figure.to_string()),
            replay,
        });
        Ok(Data { amounts, table, answer })
    }

    pub fn packed(&self) -> String {
        let json = serde_json::to_vec(self).expect("it has no maps");
        BASE64_STANDARD.encode(compress_to_vec_zlib(&json, PACKING_LEVEL))
    }
}

fn replay(
    findings: &dyn Findings,
    amounts: &mut Amounts,
    meter: &Meter,
) -> Result<Vec<Step>, Limit> {
    let mut stretch = |steps: RangeInclusive<u128>| -> Result<Vec<Step>, Limit> {
        // Step 0 is the start, which no move leads to.
        let mut actions = findings.actions(steps.start().saturating_sub(1) as u64);
        let step = |step: u128| {
            // To find a step may take a walk through those before it.
            meter.spend(step.min(u32::MAX.into()) as usize)?;
            Ok(Step {
                scenes: findings.scenes(step).iter().map(|scene| amounts.numbers(scene)).collect(),
                caption: findings.caption(step),
                gesture: if step == 0 { None } else { actions.next().map(gesture) },
            })
        };
        steps.map(step).collect()
    };
    let end = findings.end();
    if end <= MOST_STEPS {
        return stretch(0..=end);
    }
    let (mut steps, mut last) = (stretch(0..=END_STEPS)?, stretch(end - END_STEPS..=end)?);
    last[0].gesture = None;
    last[0].caption += &format!(" Left out before it: {}.", count(end - 2 * END_STEPS - 1, "step"));
    steps.append(&mut last);
    Ok(steps)
}
