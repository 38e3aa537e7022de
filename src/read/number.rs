//! Numbers in a puzzle file. They are read from their text, and never through a float.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer};

use super::field::{Expected, Field};
use super::report::Report;
use crate::text::Decimal;

/// A value that TOML calls a number. [`Report::number`] reads it.
#[derive(Clone, Copy)]
pub(crate) enum Number {
    Exact(Decimal),
    /// Its float is of no use, so its digits are taken from the file.
    Fraction,
}

impl Expected for Number {
    const WHAT: &'static str = "a number, 0 or more";
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Visitor { takes_quotes: false })
    }
}

/// A claimed number. It may be in quotes, because other tools refuse an integer above 2^63 − 1.
pub(crate) struct Claimed(Number);

impl<'de> Deserialize<'de> for Claimed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Visitor { takes_quotes: true }).map(Claimed)
    }
}

struct Visitor {
    takes_quotes: bool,
}

impl de::Visitor<'_> for Visitor {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Number::WHAT)
    }

    fn visit_i64<E: de::Error>(self, whole: i64) -> Result<Number, E> {
        self.visit_i128(whole.into())
    }

    fn visit_u64<E: de::Error>(self, whole: u64) -> Result<Number, E> {
        self.visit_u128(whole.into())
    }

    fn visit_i128<E: de::Error>(self, whole: i128) -> Result<Number, E> {
        self.visit_u128(whole.try_into().map_err(E::custom)?)
    }

    fn visit_u128<E: de::Error>(self, whole: u128) -> Result<Number, E> {
        Ok(Number::Exact(Decimal::new(whole, 0)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
        let number = Decimal::parse(&text.trim().replace('_', "")).filter(|_| self.takes_quotes);
        number.map(Number::Exact).ok_or_else(|| E::custom(""))
    }

    fn visit_f64<E: de::Error>(self, float: f64) -> Result<Number, E> {
        if float.is_sign_negative() { Err(E::custom("")) } else { Ok(Number::Fraction) }
    }
}

impl Report<'_> {
    /// The value of a field, if it has a good one. This reports nothing.
    pub fn peek(&self, field: &Field<Number>) -> Option<Decimal> {
        match field.value? {
            Number::Exact(number) => Some(number),
            Number::Fraction => Decimal::parse(
                &self.text().get(field.at())?.trim_start_matches('+').replace('_', ""),
            ),
        }
    }

    pub fn number(&mut self, key: &str, field: &Field<Number>) -> Option<Decimal> {
        self.get(key, field)?;
        let number = self.peek(field);
        if number.is_none() {
            let message = format!(
                "a number has at most {} decimal places, and no exponent",
                Decimal::MAX_PLACES
            );
            self.error(field.at(), message, "write it in digits, such as 1500 or 1.5");
        }
        number
    }

    pub fn claimed(&mut self, key: &str, field: &Field<Claimed>) -> Option<Decimal> {
        let value = field.value.as_ref().map(|&Claimed(number)| number);
        self.number(key, &Field { span: field.span.clone(), value })
    }
}
