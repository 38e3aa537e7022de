//! Bytes to text, for every file that pourchase reads.

use std::borrow::Cow;
use std::io::Read;

use super::Invalid;
use super::report::Report;
use crate::budget::{Known, Limit, Resource};

/// The largest input that is read: 128 MiB.
pub const MAX_INPUT_BYTES: u64 = 128 << 20;

/// Reads UTF-8 text, or UTF-16 with a byte-order mark. `size` is the length in bytes where it
/// is known beforehand, which lets an oversized file be refused unread.
///
/// # Errors
/// If reading fails, or the input passes [`MAX_INPUT_BYTES`] or `memory`, or it is in another
/// encoding.
pub fn read(source: impl Read, size: Option<u64>, memory: u64) -> Result<String, Failure> {
    let fits = |size: u64| -> Result<usize, Failure> {
        if size > MAX_INPUT_BYTES {
            Err(Invalid::new("the input is larger than 128 MiB", "that is the most that is read")
                .into())
        } else if size > memory {
            Err(Limit { resource: Resource::Memory, known: Known::Nothing }.into())
        } else {
            Ok(size as usize)
        }
    };
    let mut bytes = Vec::with_capacity(fits(size.unwrap_or(0))? + 1);
    source.take(MAX_INPUT_BYTES.min(memory) + 1).read_to_end(&mut bytes).map_err(Invalid::from)?;
    fits(bytes.len() as u64)?;

    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let mut report = Report::new(&text);
        let at = report.text().find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        report.error(at..at + 1, "the text is not valid UTF-8", "save the file as UTF-8");
        return Err(report.into_invalid().into());
    }
    Ok(match text {
        Cow::Borrowed(same) if same.len() == bytes.len() => {
            String::from_utf8(bytes).expect("decoding changed nothing")
        }
        text => text.into_owned(),
    })
}

/// `text` with LF for every sort of line end. TOML has its own rule, so this is for other inputs.
pub(crate) fn with_lf(text: &str) -> Cow<'_, str> {
    match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        false => text.into(),
    }
}

/// Why an input has no outcome.
#[derive(Clone, Debug)]
pub enum Failure {
    /// It is unreadable or has mistakes.
    Invalid(Invalid),
    /// The budget ran out.
    Limit(Limit),
}

impl From<Invalid> for Failure {
    fn from(invalid: Invalid) -> Failure {
        Failure::Invalid(invalid)
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Failure {
        Failure::Limit(limit)
    }
}
