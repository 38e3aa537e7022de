//! The JSON Schema of puzzle files, derived from the types that load them.

use schemars::generate::SchemaSettings;
use schemars::json_schema;

use super::Kind;
use crate::read::field::Words;
use crate::read::schema::any_case;

/// A JSON Schema (draft 7) with which editors complete and check puzzle files.
pub fn schema() -> String {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut generator = settings.into_generator();
    let kinds = Kind::ALL.iter().map(|&(name, kind)| {
        let mut schema = kind.schema(&mut generator);
        if let Some(property) = schema.pointer_mut("/properties/kind") {
            property["anyOf"] = any_case(&[name]);
        }
        schema
    });
    let schema = json_schema!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "pourchase puzzle",
        "description": "A water-pouring puzzle or a grid chase.",
        "oneOf": kinds.collect::<Vec<_>>(),
    });
    format!("{:#}\n", schema.as_value())
}
