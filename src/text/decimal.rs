//! Exact decimal numbers. They never pass through a float.

use std::{fmt, io};

use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;

/// A number of 0 or more with up to six decimal places. It displays as `1.5`, and as `3` rather
/// than `3.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    units: u128,
    /// As few as can be, so that equal numbers are equal.
    places: u8,
}

impl Decimal {
    /// The most decimal places that are read.
    pub const MAX_PLACES: u8 = 6;

    /// So many units of the last of `places` decimal places.
    pub(crate) fn new(units: impl Into<u128>, mut places: u8) -> Decimal {
        let mut units = units.into();
        while places > 0 && units % 10 == 0 {
            (units, places) = (units / 10, places - 1);
        }
        Decimal { units, places }
    }

    /// Reads digits with at most one point between them, such as `12` or `0.75`.
    pub fn parse(text: &str) -> Option<Decimal> {
        let (whole, part) = text.split_once('.').unwrap_or((text, "0"));
        let digits = part.trim_end_matches('0');
        if whole.is_empty() || part.is_empty() || digits.len() > Self::MAX_PLACES.into() {
            return None;
        }
        let units = whole.chars().chain(digits.chars()).try_fold(0u128, |units, digit| {
            units.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())
        })?;
        Some(Decimal { units, places: digits.len() as u8 })
    }

    /// Writes it as it displays, and a small whole number faster than formatting does.
    #[inline]
    pub(crate) fn write(self, out: &mut dyn io::Write) -> io::Result<()> {
        match (self.places, u32::try_from(self.units)) {
            (0, Ok(whole)) => out.write_all(itoa::Buffer::new().format(whole).as_bytes()),
            _ => write!(out, "{self}"),
        }
    }

    /// How many decimal places it needs.
    pub fn places(self) -> u8 {
        self.places
    }

    /// How many units of the last of `places` decimal places it is, if that is a whole number
    /// that fits.
    #[inline]
    pub fn units<T: TryFrom<u128>>(self, places: u8) -> Option<T> {
        if places == self.places {
            return self.units.try_into().ok();
        }
        let factor = 10u128.checked_pow(places.checked_sub(self.places)?.into())?;
        self.units.checked_mul(factor)?.try_into().ok()
    }
}

impl From<u64> for Decimal {
    fn from(whole: u64) -> Decimal {
        Decimal { units: whole.into(), places: 0 }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.places == 0 {
            return f.pad_integral(true, "", itoa::Buffer::new().format(self.units));
        }
        let (one, places) = (10u128.pow(self.places.into()), self.places.into());
        f.pad_integral(true, "", &format!("{}.{:0places$}", self.units / one, self.units % one))
    }
}

/// In JSON it is a number, written in full.
impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.places, u64::try_from(self.units)) {
            (0, Ok(whole)) => serializer.serialize_u64(whole),
            _ => RawValue::from_string(self.to_string())
                .map_err(Error::custom)?
                .serialize(serializer),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_back_as_they_show() {
        for (text, shown) in
            [("3.0", "3"), ("1.50", "1.5"), ("0.000001", "0.000001"), ("010", "10")]
        {
            let number = Decimal::parse(text).unwrap();
            assert_eq!([number.to_string(), serde_json::to_string(&number).unwrap()], [shown; 2]);
            assert_eq!(Decimal::new(number.units::<u64>(6).unwrap(), 6), number);
        }
        for text in ["", ".5", "5.", "1.2.3", "-1", "1e3", "0.0000001", &"9".repeat(40)] {
            assert_eq!(Decimal::parse(text), None, "{text}");
        }
        assert_eq!(Decimal::parse("0.25").unwrap().units::<u64>(1), None);
    }
}
