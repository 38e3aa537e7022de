//! Building a pouring puzzle in code.

use super::{Goal, Jug, Pattern, Puzzle, Rules, check};
use crate::read::{Flaw, Invalid, check_name, ensure};
use crate::text::Decimal;

/// The jugs and rules of a puzzle, not yet checked. The fields are the keys of a file.
///
/// ```
/// use pourchase::pouring::{Jug, Setup, Target};
/// use pourchase::{Budget, Figure, Game, Puzzle};
///
/// let jugs = vec![Jug::new(3), Jug::new(5)];
/// let setup = Setup { jugs, tap: true, drain: true, ..Setup::default() };
/// let puzzle = Puzzle::from(Game::Pouring(setup.puzzle(Target::Measure(4))?));
/// assert_eq!(puzzle.solve(&Budget::default()).figure(Figure::Moves), Some(6));
/// assert!(puzzle.to_toml().contains("jugs = [3, 5]"));
/// # Ok::<(), pourchase::Invalid>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// A jug with an empty name goes by its letter.
    pub jugs: Vec<Jug>,
    /// Whether jugs can be filled.
    pub tap: bool,
    /// Whether jugs can be emptied.
    pub drain: bool,
    /// The states in which no move may end.
    pub forbid: Vec<Pattern>,
    /// The most moves that a solution may have.
    pub max_moves: Option<u64>,
    /// Every amount counts the last of this many decimal places: with 1, an amount of 15 is 1.5.
    pub places: u8,
    /// What amounts are measured in, for display.
    pub unit: Option<String>,
}

impl Jug {
    /// A plain, empty jug with no name.
    pub fn new(capacity: u64) -> Jug {
        Jug { name: String::new(), capacity, start: 0, receive_only: false }
    }
}

impl Setup {
    /// The rules alone, which can be explored.
    ///
    /// # Errors
    /// The first mistake that a file with these keys would be refused for.
    pub fn rules(self) -> Result<Rules, Invalid> {
        Ok(self.checked()?)
    }

    /// The rules with a goal.
    ///
    /// # Errors
    /// As for [`rules`](Self::rules).
    pub fn puzzle(self, goal: impl Into<Goal>) -> Result<Puzzle, Invalid> {
        let puzzle = Puzzle::new(self.checked()?, goal.into());
        puzzle.check_goal()?;
        Ok(puzzle)
    }

    fn checked(mut self) -> Result<Rules, Flaw> {
        check::jug_count(self.jugs.len())?;
        ensure(self.places <= Decimal::MAX_PLACES, || {
            (
                format!("an amount has at most {} decimal places", Decimal::MAX_PLACES),
                "count in a smaller unit",
            )
        })?;
        for position in 0..self.jugs.len() {
            self.jugs[position].name = match &self.jugs[position].name[..] {
                "" => Jug::at(position, 0, 0).name,
                name => check_name("name", name)?,
            };
            check::unique_name(&self.jugs[position].name, &self.jugs[..position])?;
        }
        self.unit = self.unit.map(|unit| check_name("unit", &unit)).transpose()?;
        self.forbid.iter().try_for_each(|pattern| check::pattern(pattern, &self.jugs))?;
        let rules = self.unchecked();
        rules.check_amounts().map(|()| rules)
    }

    pub(super) fn unchecked(self) -> Rules {
        let Setup { jugs, tap, drain, forbid, max_moves, places, unit } = self;
        let (forbid, unit_name) = (forbid.into_iter().collect(), unit.map(Into::into));
        Rules { jugs, tap, drain, forbid, max_moves, places, unit_name }
    }
}
