//! A snapshot file's header, and what the file says of who wrote it.

use std::path::Path;

use crate::text::quoted;

/// The body of a snapshot file as insta compares it: after the header, with LF line ends, and
/// with no white space at its end. `None` if there is no header.
pub fn body_of(file: &str) -> Option<String> {
    let file = file.replace("\r\n", "\n");
    let (_, body) = file.strip_prefix("---")?.split_once("\n---\n")?;
    Some(body.trim_end().into())
}

/// The text of the snapshot file for a puzzle file that is called `source`.
pub(super) fn file(source: &str, body: &str) -> String {
    format!("---\nsource: {}\n---\n{}\n", quoted(source), body.trim_end())
}

/// What wrote the file: a puzzle file's name from pourchase, or a Rust file's path from insta.
pub(super) fn source(file: &str) -> Option<String> {
    value(file, "source: ")
}

/// The first line with a key. It is looked for anywhere, since a merge may have broken the header.
fn value(file: &str, key: &str) -> Option<String> {
    let value = file.lines().find_map(|line| line.strip_prefix(key))?.trim();
    Some(serde_json::from_str(value).unwrap_or_else(|_| value.into()))
}

pub(crate) fn has_extension(path: impl AsRef<Path>, wanted: &str) -> bool {
    path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether it is a puzzle's snapshot, however damaged.
pub(super) fn is_ours(file: &str) -> bool {
    let has_opening = ["status: ", "answer: "].iter().all(|key| value(file, key).is_some())
        && value(file, "trace: ").is_some_and(|it| it == "none" || it.starts_with("xxh64 "));
    has_opening || source(file).is_some_and(|source| has_extension(source, "toml"))
}

/// Whether it has nothing that anyone could lose: at most the marks of a merge conflict.
pub(super) fn is_void(file: &str) -> bool {
    let is_mark =
        |line: &str| ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|m| line.starts_with(m));
    file.lines().all(|line| line.trim().is_empty() || is_mark(line))
}

/// Whether it was made from a puzzle file. A Rust test may also lock a puzzle that has none.
pub(super) fn is_of_a_file(file: &str) -> bool {
    source(file).is_none_or(|source| !has_extension(source, "rs"))
        || value(file, "input_file: ").is_some_and(|input| has_extension(input, "toml"))
}
