//! What the types of fields look like in a JSON Schema.

use std::borrow::Cow;

use itertools::Itertools;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::field::{Either, Field, Named, Text, Word, Words};
use super::number::{Claimed, Number};
use super::table::Table;

/// The words themselves for completion, and a pattern that takes them in any letter case.
pub(crate) fn any_case(words: &[&str]) -> serde_json::Value {
    let letter = |c: char| format!("[{}{c}]", c.to_ascii_uppercase());
    let pattern = words.iter().map(|word| word.chars().map(letter).join("")).join("|");
    serde_json::json!([{ "enum": words }, { "pattern": format!("^({pattern})$") }])
}

/// Gives a wrapper the schema that `$schema` makes with the generator `$g`.
macro_rules! described {
    ($(<$($param:ident: $bound:ident),*> $type:ty, |$g:pat_param| $schema:expr;)*) => {$(
        impl<$($param: $bound),*> JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($g: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

described! {
    <T: JsonSchema> Field<T>, |g| g.subschema_for::<T>();
    <T: JsonSchema> Table<T>, |g| g.subschema_for::<T>();
    <> Number, |_| json_schema!({ "type": "number", "minimum": 0 });
    <> Claimed, |g| {
        let quoted = json_schema!({ "type": "string", "pattern": r"^[0-9][0-9_]*(\.[0-9]+)?$" });
        json_schema!({ "anyOf": [g.subschema_for::<Number>(), quoted] })
    };
    <> Text<'_>, |g| g.subschema_for::<String>();
    <T: JsonSchema> Named<T>, |g| {
        json_schema!({ "type": "object", "additionalProperties": g.subschema_for::<T>() })
    };
    <S: JsonSchema, L: JsonSchema> Either<S, L>, |g| {
        json_schema!({ "anyOf": [g.subschema_for::<S>(), g.subschema_for::<L>()] })
    };
    <T: Words> Word<T>, |_| {
        let words = T::ALL.iter().map(|&(word, _)| word).collect_vec();
        json_schema!({ "type": "string", "anyOf": any_case(&words) })
    };
}
