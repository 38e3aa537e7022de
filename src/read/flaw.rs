//! A mistake that does not know its place, so that one check serves files and code alike.

use super::Invalid;

/// The longest name of a jug, a walker or a unit, in characters.
pub(super) const LONGEST_NAME: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    pub message: String,
    pub hint: String,
}

impl Flaw {
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Flaw {
        Flaw { message: message.into(), hint: hint.into() }
    }
}

impl From<Flaw> for Invalid {
    fn from(Flaw { message, hint }: Flaw) -> Invalid {
        Invalid::new(message, hint)
    }
}

/// Unless something `holds`, fails with a message and a hint.
#[inline(always)]
pub(crate) fn ensure<M: Into<String>, H: Into<String>>(
    holds: bool,
    words: impl FnOnce() -> (M, H),
) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(worded(words)) }
}

/// Out of line, so that a check which passes is a comparison and no more.
#[cold]
#[inline(never)]
fn worded<M: Into<String>, H: Into<String>>(words: impl FnOnce() -> (M, H)) -> Flaw {
    let (message, hint) = words();
    Flaw::new(message, hint)
}

/// The value of a key that names something, without the white space around it.
pub(crate) fn check_name(key: &str, name: &str) -> Result<String, Flaw> {
    let name = name.trim();
    ensure((1..=LONGEST_NAME).contains(&name.chars().count()), || {
        (
            format!("a {key} has 1 to {LONGEST_NAME} characters"),
            format!("give a short {key}, or leave `{key}` out"),
        )
    })?;
    Ok(name.into())
}
