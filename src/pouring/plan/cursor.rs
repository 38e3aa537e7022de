//! A place among the tokens of a line, with what the lines before it have established.

use std::ops::Range;

use super::jugs::Numberings;
use super::tokens::Token;
use super::vocabulary::{Part, Verb};
use crate::pouring::Rules;
use crate::read::Flaw;
use crate::read::report::span_in;

/// A part of a line, and what is wrong with it.
pub(super) type Complaint<'t> = (&'t str, Flaw);

pub(super) struct Cursor<'a, 't> {
    pub rules: &'a Rules,
    pub line: &'t str,
    pub tokens: &'a [Token<'t>],
    pub at: usize,
    /// The jug that "it" stands for, where that is clear.
    pub it: Option<u8>,
    pub numberings: Numberings,
    /// Whether the step has its jugs in brackets, as a call does.
    pub is_call: bool,
}

impl<'a, 't> Cursor<'a, 't> {
    pub fn new(
        rules: &'a Rules,
        line: &'t str,
        tokens: &'a [Token<'t>],
        it: Option<u8>,
        numberings: Numberings,
    ) -> Self {
        Cursor { rules, line, tokens, at: 0, it, numberings, is_call: false }
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.tokens.len()
    }

    /// The part of the token so many ahead. The end of the line ends a clause.
    pub fn part(&self, ahead: usize) -> Part {
        self.tokens.get(self.at + ahead).map_or(Part::Break, |token| token.part)
    }

    /// The part of the token before this one.
    pub fn behind(&self) -> Part {
        self.at
            .checked_sub(1)
            .and_then(|at| self.tokens.get(at))
            .map_or(Part::Break, |token| token.part)
    }

    pub fn name(&self, ahead: usize) -> Option<u8> {
        self.tokens.get(self.at + ahead)?.jug
    }

    pub fn source(&self, ahead: usize) -> &'t str {
        self.tokens.get(self.at + ahead).map_or(&self.line[self.line.len()..], |token| token.source)
    }

    pub fn word(&self, ahead: usize) -> &str {
        self.tokens.get(self.at + ahead).map_or("", |token| &token.word)
    }

    /// Whether one of these tokens ahead has a part.
    pub fn ahead(&self, part: Part, mut range: Range<usize>) -> bool {
        range.any(|ahead| self.part(ahead) == part)
    }

    /// Whether a token is "full" or "empty".
    pub fn is_state(&self, ahead: usize) -> bool {
        let part = self.part(ahead);
        part == Part::Full || (part == Part::Verb(Verb::Empty) && self.word(ahead) == "empty")
    }

    /// Passes the next token if it has this part.
    pub fn take(&mut self, part: Part) -> bool {
        let is_next = !self.is_done() && self.part(0) == part;
        self.at += usize::from(is_next);
        is_next
    }

    /// Passes tokens that have one of these parts and name no jug.
    pub fn skip(&mut self, parts: &[Part]) {
        while !self.is_done() && parts.contains(&self.part(0)) && self.name(0).is_none() {
            self.at += 1;
        }
    }

    /// The text from an earlier place up to here.
    pub fn since(&self, start: usize) -> &'t str {
        let tokens = &self.tokens[start.min(self.tokens.len())..self.at.min(self.tokens.len())];
        match (tokens.first(), tokens.last()) {
            (Some(first), Some(last)) => {
                &self.line
                    [span_in(self.line, first.source).start..span_in(self.line, last.source).end]
            }
            _ => self.source(0),
        }
    }

    /// What `read` gives, with the place put back if that is nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let value = read(self);
        if value.is_none() {
            self.at = start;
        }
        value
    }

    /// Reads a jug where one may or may not stand, so that an unclear one is none, and a number
    /// says nothing about the numbering.
    pub fn mention(&mut self) -> Option<u8> {
        let numberings = self.numberings;
        self.numberings.is_settled = true;
        let jug = self.attempt(|cursor| cursor.jug(None).ok().flatten());
        self.numberings = numberings;
        jug
    }
}
