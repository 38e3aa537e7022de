//! A maze game in words and scenes.

use crate::chase::maze::{Mishap, Move, Position, Puzzle, Role, plan};
use crate::game::{self, Action, Piece, Refusal, Scene, Tableau, Telling, Trial};
use crate::grid::{Mark, Side};
use crate::read::Invalid;
use crate::read::field::Words;
use crate::text::list;

impl Puzzle {
    /// A walker as sentences call it.
    pub(in crate::chase::maze) fn call(&self, walker: usize) -> String {
        game::label(self.walkers[walker].letter, self.walkers[walker].name.as_deref())
    }

    pub(super) fn tableau(&self, position: &Position) -> Tableau<'_> {
        let pieces = self.walkers.iter().zip(position.poses).map(|(walker, pose)| Piece {
            letter: walker.letter,
            name: walker.name.as_deref(),
            role: match walker.role {
                Role::Player => game::Role::Player,
                Role::Hunter { .. } => game::Role::Hunter,
                Role::Patrol { .. } => game::Role::Patrol,
            },
            cell: pose.map(|pose| pose.cell),
            facing: walker.facing().and(pose).map(|pose| pose.facing),
        });
        Tableau { board: &self.board, pieces: pieces.collect(), is_switched: position.is_switched }
    }

    /// A turn step by step, without the steps in which nothing changes. The last is how it ends.
    pub(super) fn moments(&self, mut position: Position, choice: Move) -> Vec<Position> {
        let mut moments = Vec::new();
        let _ = self.watched_turn(&mut position, choice, |moment| moments.push(*moment));
        moments.dedup();
        moments
    }
}

impl Telling for Puzzle {
    fn goal(&self) -> String {
        let doors = self.board.doors().take(2).count();
        let exits = self.board.marks().filter(|&(_, mark)| mark == Mark::Exit).take(2).count();
        let door = ["", "leaves by the door", "leaves by a door"][doors];
        let exit = ["", "reaches the exit", "reaches an exit"][exits];
        let ways = list([door, exit].into_iter().filter(|way| !way.is_empty()), "or");
        let uncaught = if self.others.is_empty() { "" } else { " uncaught" };
        format!("{} {ways}{uncaught}", self.call(self.player))
    }

    fn label(&self, action: Action) -> String {
        match Move::of(action) {
            Move::Step(facing) => format!("go {}", facing.word()),
            Move::Wait => "wait".into(),
        }
    }

    fn plan_line(&self, action: Action) -> String {
        Move::of(action).word().into()
    }

    fn read_plan(&self, text: &str, trial: &mut Trial) -> Result<(), Invalid> {
        plan::read(text, self, trial)
    }

    fn refusal(&self, numbers: &[u64], action: Action) -> Refusal {
        let (mut position, choice) = (self.unpacked(numbers), Move::of(action));
        let (player, from) = (self.call(self.player), position.poses[self.player]);
        let from = from.map_or(self.walkers[self.player].start, |pose| pose.cell);
        let to = choice.facing().map_or(from, |facing| from.beside(facing));
        let side = choice.facing().map(|facing| self.board.side(from, facing));
        let mishap = self.turn(&mut position, choice).err();
        let why = match mishap {
            None => String::new(),
            Some(Mishap::Over) => format!("{player} has escaped already"),
            Some(Mishap::NoWaiting) => "the rules allow no waiting".into(),
            Some(Mishap::Trap) => format!("{to} is a trap"),
            Some(Mishap::Occupied(other)) => format!("{} is in {to}", self.call(other)),
            Some(Mishap::Caught(other)) => format!("{} catches {player} in {to}", self.call(other)),
            Some(Mishap::Blocked) => match side.map(|side| side.switched(position.is_switched)) {
                Some(Side::ClosedGate) => format!("the gate {choice} of {from} is closed"),
                _ => format!("there is a wall {choice} of {from}"),
            },
        };
        Refusal { why, is_loss: matches!(mishap, Some(Mishap::Caught(_))) }
    }

    fn describe(&self, numbers: &[u64]) -> String {
        let position = self.unpacked(numbers);
        let places = self.cast().filter_map(|walker| {
            let cell = position.cell(walker)?;
            Some(match self.board.contains(cell) {
                true => format!("{} is in {cell}", self.call(walker)),
                false => format!("{} is out", self.call(walker)),
            })
        });
        list(places.chain(position.is_switched.then(|| "the gates are switched".into())), "and")
    }

    fn scene(&self, numbers: &[u64]) -> Scene<'_> {
        Scene::Board(self.tableau(&self.unpacked(numbers)))
    }

    fn passing_scenes(&self, numbers: &[u64], action: Action) -> Vec<Scene<'_>> {
        let (mut position, choice) = (self.unpacked(numbers), Move::of(action));
        let mut moments = self.moments(position, choice);
        if self.turn(&mut position, choice).is_ok() {
            moments.pop();
        }
        moments.iter().map(|moment| Scene::Board(self.tableau(moment))).collect()
    }
}
