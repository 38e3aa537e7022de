//! Generated puzzles of any kind, with their answers as claims.

use super::{Game, Puzzle};
use crate::generate::Generated;
use crate::kind::{Expect, Figure};
use crate::text::Decimal;

impl<P> Generated<P> {
    /// The same puzzles as files have them, each claiming what was asked of it. `game` is the
    /// variant of their kind, such as [`Game::Pouring`].
    pub fn with_claims(self, game: fn(P) -> Game) -> Generated<Puzzle> {
        let Generated { puzzles, fitting, limit, figure, are_unique } = self;
        let claim = |(puzzle, difficulty)| {
            let unique = are_unique.then(|| (Figure::Solutions, 1.into()));
            let figures =
                [(figure, Decimal::new(difficulty, 0))].into_iter().chain(unique).collect();
            (
                Puzzle { expect: Expect { solvable: None, figures }, ..game(puzzle).into() },
                difficulty,
            )
        };
        Generated {
            puzzles: puzzles.into_iter().map(claim).collect(),
            fitting,
            limit,
            figure,
            are_unique,
        }
    }
}
