//! Someone's own plan for jugs, read as people write it.
//!
//! ```text
//! line    = { lead-in clause }                   Step 2: then I …
//! clause  = move | row | remark
//! move    = verb { [link] (jug | amount) }       tip 3 litres from the big one into A
//!         | jug arrow jug                        B -> A
//! row     = a level for each jug                 (3, 4)    3 | 4    A = 3, B = 4
//! remark  = any words that change no step        leaving 4 in B
//! ```
//!
//! A row after a move states its result. Any other row stands for the move that leads to it.

mod cursor;
mod jugs;
mod levels;
mod line;
mod moves;
mod replay;
mod tokens;
mod vocabulary;

use super::Rules;
use crate::game::Trial;
use crate::game::prose::{self, Entry, Likeness, Reading};
use crate::read::{Flaw, Invalid};
use crate::text::Quote;
use cursor::Cursor;
use jugs::Numberings;
use replay::Replay;
use tokens::Lexer;

/// Reads a plan for these jugs, and makes its moves.
pub(super) fn read(text: &str, rules: &Rules, trial: &mut Trial) -> Result<(), Invalid> {
    let mut reader = Reader {
        text,
        rules,
        lexer: Lexer::new(rules),
        it: None,
        numberings: Numberings::default(),
        replay: Replay::new(rules),
    };
    prose::read(text, trial, |entry, trial| reader.read(entry, trial))
}

struct Reader<'a> {
    text: &'a str,
    rules: &'a Rules,
    lexer: Lexer<'a>,
    it: Option<u8>,
    numberings: Numberings,
    replay: Replay<'a>,
}

impl Reader<'_> {
    fn read<'t>(&mut self, entry: &'t Entry, trial: &mut Trial) -> Reading<'t> {
        let line = &entry.text[..];
        let tokens = self.lexer.tokens(line);
        let mut cursor = Cursor::new(self.rules, line, &tokens, self.it, self.numberings);
        if let Some(columns) = (!self.replay.has_begun).then(|| cursor.header()).flatten() {
            let is_missing = |jug: &usize| !columns.jugs.contains(&(*jug as u8));
            let Some(jug) = (0..self.rules.jugs.len()).find(is_missing) else {
                self.replay.columns = columns;
                return Reading::Nothing;
            };
            let message =
                format!("the table has no column for {}", Quote(&self.rules.jugs[jug].name));
            let likeness = if line.contains('|') { Likeness::Strong } else { Likeness::Some };
            return Reading::Unread(
                line,
                Flaw::new(message, "give the level of every jug"),
                likeness,
            );
        }
        let items = cursor.items();
        if cursor.numberings.is_needed && !self.numberings.is_settled {
            self.settle_numbering();
            return self.read(entry, trial);
        }
        match items {
            Ok(items) => {
                self.it = cursor.it;
                self.replay.line(entry.line, items, &mut self.it, trial)
            }
            Err(((spot, flaw), likeness)) => Reading::Unread(spot, flaw, likeness),
        }
    }

    /// Goes through the whole plan for what its bare numbers can mean.
    fn settle_numbering(&mut self) {
        let mut it = None;
        prose::each_entry(self.text, |entry| {
            let line = &entry.text[..];
            let tokens = self.lexer.tokens(line);
            let mut cursor = Cursor::new(self.rules, line, &tokens, it, self.numberings);
            // A line that is unclear by itself still counts, unless it is no step at all.
            if !matches!(cursor.items(), Err((_, Likeness::None | Likeness::Some))) {
                (it, self.numberings) = (cursor.it, cursor.numberings);
            }
        });
        self.numberings.is_settled = true;
    }
}
