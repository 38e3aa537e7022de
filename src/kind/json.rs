//! The fields that open the JSON object of every kind.

use std::io::{self, Write};

use serde::Serialize;

use super::WrongClaim;
use crate::read::Diagnostic;
use crate::render::json::{self, Pairs};
use crate::text::Decimal;

#[derive(Default, Serialize)]
pub(crate) struct Head<'a> {
    pub file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<usize>,
    pub kind: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(flatten)]
    pub figures: Pairs<Vec<(&'static str, Decimal)>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wrong_claims: Vec<WrongClaim>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub errors: &'a [Diagnostic],
}

impl Head<'_> {
    /// Writes one line with these fields and then those of `rest`, which may be `None` or `()`.
    pub fn write(&self, out: &mut dyn Write, rest: impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct Object<'a, T> {
            #[serde(flatten)]
            head: &'a Head<'a>,
            #[serde(flatten)]
            rest: T,
        }
        json::line(out, &Object { head: self, rest })
    }
}
