//! The JSON Schema of puzzle files, derived from the types that load them.

use std::borrow::Cow;

use itertools::Itertools;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::field::{Either, Field, Named, Text, Word, Words};
use super::table::Table;
use crate::{Kind, chase, pouring};

/// A JSON Schema (draft 7) with which editors complete and check puzzle files.
pub fn schema() -> String {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut generator = settings.into_generator();
    let kinds = [
        (Kind::Pouring, generator.subschema_for::<pouring::File>()),
        (Kind::Chase, generator.subschema_for::<chase::File>()),
    ];
    let kinds = kinds.map(|(kind, mut schema)| {
        if let Some(property) = schema.pointer_mut("/properties/kind") {
            property["anyOf"] = any_case(&[kind.word()]);
        }
        schema
    });
    let schema = json_schema!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "pourchase puzzle",
        "description": "A water-pouring puzzle or a grid chase.",
        "oneOf": kinds,
    });
    format!("{:#}\n", schema.as_value())
}

/// The words themselves for completion, and a pattern that takes them in any letter case.
fn any_case(words: &[&str]) -> serde_json::Value {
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
