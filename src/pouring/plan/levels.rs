//! What a plan says about levels: rows of them, the header above those, and single ones in prose.

use itertools::Itertools;

use super::cursor::Cursor;
use super::vocabulary::Part;
use crate::text::Decimal;

/// Numbers side by side, such as `(3, 4)`, `3 | 4` or `A = 3, B = 4`.
pub(super) struct Run {
    pub numbers: Vec<Decimal>,
    /// Their jugs, as far as they are named.
    pub jugs: Vec<u8>,
    pub is_bracketed: bool,
}

/// The columns of a table.
#[derive(Clone)]
pub(super) struct Columns {
    pub jugs: Vec<u8>,
    /// How many of those come before the amount, where a row has one.
    pub amount: usize,
}

impl Cursor<'_, '_> {
    /// Reads numbers that stand side by side, if any come next.
    pub fn run(&mut self) -> Option<Run> {
        self.attempt(|cursor| {
            let is_bracketed = cursor.take(Part::Open);
            let (mut run, mut end) =
                (Run { numbers: Vec::new(), jugs: Vec::new(), is_bracketed }, 0);
            loop {
                let named =
                    |cursor: &mut Self| cursor.mention().filter(|_| cursor.take(Part::Colon));
                let jug = cursor.ahead(Part::Colon, 1..5).then(|| cursor.attempt(named)).flatten();
                let Part::Number(number) = cursor.part(0) else { break };
                cursor.at += 1;
                cursor.take(Part::Unit);
                end = cursor.at;
                run.jugs.extend(jug);
                run.numbers.push(number);
                cursor.skip(&[Part::Comma, Part::Gap]);
            }
            cursor.at = end;
            let is_closed =
                if is_bracketed { cursor.take(Part::Close) } else { cursor.is_at_pause() };
            let is_whole = run.numbers.len() > 1 && !is_bracketed || !run.jugs.is_empty();
            (!run.numbers.is_empty() && (is_closed || is_whole)).then_some(run)
        })
    }

    pub fn is_row_next(&mut self) -> bool {
        let start = self.at;
        let is_row = self.run().is_some_and(|run| run.numbers.len() > 1 && run.is_bracketed);
        self.at = start;
        is_row
    }

    /// Reads "2 litres left in B" or "B now holds 2", if that comes next. For "B is full" there is
    /// no number to check, as "until B is full" may well not come true.
    pub fn level(&mut self) -> Option<(u8, Option<Decimal>)> {
        let in_jug = |cursor: &mut Self| {
            let number = cursor.quantity()?;
            cursor.skip(&[Part::Left, Part::Holds, Part::Opener, Part::Filler]);
            let is_in = cursor.word(0).starts_with("in") && cursor.take(Part::In);
            Some((is_in.then(|| cursor.mention())??, Some(number)))
        };
        let of_jug = |cursor: &mut Self| {
            let jug = (cursor.part(0) != Part::It).then(|| cursor.mention())??;
            cursor.skip(&[Part::Filler]);
            let holds = [Part::Holds, Part::With, Part::Colon].contains(&cursor.part(0));
            cursor.at += usize::from(holds);
            cursor.skip(&[Part::Filler, Part::Left, Part::With, Part::Opener]);
            if cursor.is_state(0) {
                cursor.at += 1;
                return Some((jug, None));
            }
            let number = cursor.quantity().filter(|_| holds)?;
            // Not "B has 2 more", nor "B has 2 litres of room".
            let is_all = cursor.is_at_pause() || [Part::Left, Part::In].contains(&cursor.part(0));
            (is_all && !cursor.ahead(Part::Aside, 0..2)).then_some((jug, Some(number)))
        };
        self.attempt(in_jug).or_else(|| self.attempt(of_jug))
    }

    /// Reads "2", "2 litres" or "2 litres of water".
    fn quantity(&mut self) -> Option<Decimal> {
        let Part::Number(number) = self.part(0) else { return None };
        self.at += 1;
        self.take(Part::Unit);
        self.at += if self.part(0) == Part::In && self.part(1) == Part::Padding { 2 } else { 0 };
        Some(number)
    }

    /// Reads the whole line as the header of a table, if it is one.
    pub fn header(&mut self) -> Option<Columns> {
        self.attempt(|cursor| {
            let has_cells = cursor.line.contains(['|', '\t']);
            let (mut jugs, mut amount, mut has_words) = (Vec::new(), None, false);
            while !cursor.is_done() {
                let (start, part) = (cursor.at, cursor.part(0));
                let is_bare = matches!(part, Part::Number(_)) && cursor.part(1) != Part::Unit;
                let is_column = matches!(part, Part::Label | Part::Amount)
                    && amount.is_none()
                    && jugs.is_empty();
                let is_jug = !is_column && (!is_bare || cursor.name(0).is_some() || has_words);
                if let Some(jug) = is_jug.then(|| cursor.mention()).flatten() {
                    has_words |= !is_bare || cursor.at > start + 1;
                    jugs.push(jug);
                    continue;
                }
                match part {
                    Part::Amount => (amount, has_words) = (Some(jugs.iter().dedup().count()), true),
                    Part::Label | Part::Filler | Part::Unit | Part::Noun => has_words = true,
                    Part::Gap | Part::Comma | Part::Open | Part::Close => {}
                    Part::Unknown | Part::In | Part::Padding | Part::Break if has_cells => {}
                    Part::Colon if cursor.at + 1 == cursor.tokens.len() => {}
                    _ => return None,
                }
                cursor.at += 1;
            }
            // "A (3 litres)" is one column.
            jugs.dedup();
            let is_header =
                has_words && jugs.iter().all_unique() && (jugs.len() > 1 || amount.is_some());
            is_header.then(|| Columns { jugs, amount: amount.unwrap_or(0) })
        })
    }
}
