//! Cuts a plan into its lines, and a JSON list within it into its items.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::value::RawValue;

use super::Entry;

/// The keys under which a JSON object has its list of steps.
const LISTS: [&str; 6] = ["trace", "moves", "steps", "plan", "actions", "solution"];
/// The keys of a step that is a JSON object, in the order in which a line would have their
/// values, each group with the word that would come before.
const PARTS: [(&str, &[&str]); 6] = [
    ("", &["action", "move", "op", "operation", "type"]),
    ("", &["jug", "bucket", "container", "direction"]),
    ("from ", &["from", "source", "src"]),
    ("to ", &["to", "into", "target", "destination", "dest"]),
    (": ", &["amount"]),
    ("| ", &["levels", "state"]),
];

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// The entries of a plan with LF line ends. Blank lines and code fences are none.
pub(super) fn of(text: &str) -> impl Iterator<Item = Entry<'_>> {
    let mut rest = after_rules(text);
    let (mut items, mut may_be_json) = (Vec::new().into_iter(), true);
    let (mut line, mut counted) = (1, 0);
    let next = move || {
        loop {
            if let Some(item) = items.next() {
                return Some(item);
            }
            rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty())?;
            if may_be_json && rest.starts_with(['[', '{']) {
                let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
                let value = values.next()?.ok();
                // One failure may have read to the end, so there is no second try.
                may_be_json = value.is_some();
                if let Some(list) = value.and_then(list) {
                    (items, rest) = (list.into_iter(), &rest[values.byte_offset()..]);
                    continue;
                }
            }
            let (first, others) = rest.split_once('\n').unwrap_or((rest, ""));
            rest = others;
            if !first.starts_with("```") {
                return Some((first.trim_end(), None));
            }
        }
    };
    std::iter::from_fn(next).map(move |(source, spelt): (&str, Option<String>)| {
        let at = source.as_ptr().addr() - text.as_ptr().addr();
        (line, counted) = (line + text[counted..at].matches('\n').count(), at);
        Entry { line, source, text: spelt.map_or(source.into(), Into::into) }
    })
}

/// Our own text output opens with a description and the rules, whose words could pass for steps.
fn after_rules(text: &str) -> &str {
    let goal = text.split_once("\nMoves    ").and_then(|(_, rest)| rest.split_once("\nGoal     "));
    goal.and_then(|(_, rest)| rest.split_once('\n')).map_or(text, |(_, rest)| rest)
}

/// The items of a list of steps, each as it stands and spelt out. A list of numbers is one row
/// of a plan, not a plan.
fn list(value: &RawValue) -> Option<Vec<(&str, Option<String>)>> {
    let list = match serde_json::from_str::<Object>(value.get()) {
        Ok(object)
            if object.get("status").is_some_and(|status| status.get() == "\"unsolvable\"") =>
        {
            return Some(vec![(value.get(), Some("unsolvable".into()))]);
        }
        Ok(object) => LISTS
            .iter()
            .find_map(|key| object.get(*key).copied().filter(|list| list.get().starts_with('[')))?,
        Err(_) => value,
    };
    let items: Vec<&RawValue> = serde_json::from_str(list.get()).ok()?;
    let is_row = items.first().is_some_and(|item| item.get().starts_with(char::is_numeric));
    (!is_row).then(|| items.into_iter().map(|item| (item.get(), spell(item))).collect())
}

fn spell(item: &RawValue) -> Option<String> {
    let text = |value: &RawValue| serde_json::from_str::<String>(value.get()).ok();
    if let Ok(words) = serde_json::from_str::<Vec<&RawValue>>(item.get()) {
        // ["pour", "A", "B"]
        let (verb, jugs) = words.split_first()?;
        return Some(format!("{} {}", text(verb)?, jugs.iter().format(" ")));
    }
    let Ok(object) = serde_json::from_str::<Object>(item.get()) else { return text(item) };
    let parts = PARTS.iter().enumerate().filter_map(|(index, (lead, keys))| {
        let value =
            keys.iter().find_map(|key| object.get(*key)).filter(|value| value.get() != "null")?;
        // Names keep their quotes.
        let words = text(value).filter(|_| index == 0).unwrap_or_else(|| value.get().into());
        Some(format!("{lead}{words}"))
    });
    Some(parts.collect_vec().join(" ")).filter(|line| !line.is_empty())
}
