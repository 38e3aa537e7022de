//! One walker's whole future.
//!
//! A pose decides the next one and there are only so many, so every walker ends up in a loop:
//!
//! ```text
//! start → · → · → ● → · → ·
//!    lead-in      ↑  loop ↓
//!                 · ← · ← ·
//! ```

use fixedbitset::FixedBitSet;

use super::{Facing, Pose, Rules, Turn, Walker};
use crate::Limit;
use crate::budget::{Claim, Meter};

/// Ticks between two remembered poses, and between two reports to the meter.
pub(super) const STRIDE: u32 = 1024;

/// A walker's lead-in and loop.
#[derive(Clone, Debug)]
pub struct Orbit {
    /// Ticks before it is on its loop.
    pub lead_in: u32,
    /// Ticks that one round of the loop takes.
    pub period: u32,
    turn: Turn,
    /// The pose at every multiple of [`STRIDE`] ticks.
    milestones: Vec<Pose>,
    /// The cells that it ever stands on.
    pub(super) cells: FixedBitSet,
}

impl Orbit {
    /// Follows each walker until it repeats a pose. `claim` comes to hold the result.
    pub(super) fn of_all(
        rules: &Rules,
        meter: &Meter,
        claim: &mut Claim,
    ) -> Result<Vec<Orbit>, Limit> {
        let (cells, walkers) = (rules.board.cells(), rules.walkers.len());
        claim.set((walkers + 4) * cells / 8)?;
        let mut been = Facing::CLOCKWISE.map(|_| FixedBitSet::with_capacity(cells));
        let orbits =
            rules.walkers.iter().map(|walker| Orbit::of(rules, walker, &mut been, meter)).collect();
        claim.set(walkers * cells / 8)?;
        orbits
    }

    /// `been` is scratch space: for each facing, the cells that the walker has had it on.
    fn of(
        rules: &Rules,
        walker: &Walker,
        been: &mut [FixedBitSet; 4],
        meter: &Meter,
    ) -> Result<Orbit, Limit> {
        let Walker { start, turn, .. } = *walker;
        let (mut pose, mut ticks, mut milestones) = (start, 0, Vec::new());
        while !been[pose.facing as usize].put(rules.board.index(pose.cell)) {
            if ticks % STRIDE == 0 {
                milestones.push(pose);
                meter.spend(STRIDE as usize)?;
            }
            (pose, ticks) = (rules.step(pose, turn), ticks + 1);
        }
        let lead_in = rules.walk(start, turn).take_while(|&earlier| earlier != pose).count() as u32;
        let mut cells = FixedBitSet::new();
        for plane in been {
            cells.union_with(plane);
            plane.clear();
        }
        Ok(Orbit { lead_in, period: ticks - lead_in, turn, milestones, cells })
    }

    /// How many different cells it ever stands on.
    pub fn visited(&self) -> usize {
        self.cells.count_ones(..)
    }

    /// Its poses from any tick on, that one first. `rules` are those that it was traced under.
    pub fn poses_from<'a>(
        &self,
        rules: &'a Rules,
        tick: u128,
    ) -> impl Iterator<Item = Pose> + Clone + use<'a> {
        let tick = match tick.checked_sub(self.lead_in.into()) {
            Some(on_loop) => self.lead_in + (on_loop % u128::from(self.period)) as u32,
            None => tick as u32,
        };
        let milestone = self.milestones[(tick / STRIDE) as usize];
        let pose = (0..tick % STRIDE).fold(milestone, |pose, _| rules.step(pose, self.turn));
        rules.walk(pose, self.turn)
    }

    /// Its pose at any tick.
    pub fn pose_at(&self, rules: &Rules, tick: u128) -> Pose {
        self.poses_from(rules, tick).next().expect("a walk has no end")
    }
}
