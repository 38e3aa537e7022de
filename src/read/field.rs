//! The values of a puzzle file, as serde reads them.
//!
//! A [`Field`] never fails to deserialize. It remembers where its value stands and whether it
//! had the right type, so that validation can report all of a file's mistakes at once.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, MapAccess, SeqAccess};
use toml::Spanned;

/// A key that may be missing, or may have a value of the wrong type.
pub(crate) struct Field<T> {
    /// Where the value stands; `None` if the key is missing.
    pub span: Option<Range<usize>>,
    /// `None` if it is missing or of the wrong type.
    pub value: Option<T>,
}

impl<T> Field<T> {
    pub fn is_given(&self) -> bool {
        self.span.is_some()
    }

    pub fn is_mistyped(&self) -> bool {
        self.is_given() && self.value.is_none()
    }

    /// Where to point; at the start of the file if the key is missing.
    pub fn at(&self) -> Range<usize> {
        self.span.clone().unwrap_or(0..0)
    }
}

impl<T> Default for Field<T> {
    fn default() -> Self {
        Field { span: None, value: None }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Field<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Lenient<T>(Option<T>);
        impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lenient<T> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // The TOML is already a tree, so a failure leaves nothing half read.
                Ok(Lenient(T::deserialize(deserializer).ok()))
            }
        }
        let spanned = Spanned::<Lenient<T>>::deserialize(deserializer)?;
        Ok(Field { span: Some(spanned.span()), value: spanned.into_inner().0 })
    }
}

/// A type that a field can ask for.
pub(crate) trait Expected {
    /// Completes "`key` must be …".
    const WHAT: &'static str;
}

macro_rules! expected {
    ($($(<$param:ident>)? for $type:ty: $what:literal,)*) => {
        $(impl$(<$param>)? Expected for $type { const WHAT: &'static str = $what; })*
    };
}

expected! {
    for bool: "true or false",
    for u64: "a whole number, 0 or more",
    for String: "text in quotes",
    for Text<'_>: "text in quotes",
    for Either<String, Vec<Field<String>>>: "text in quotes, or a list of such texts",
    <T> for Word<T>: "a word in quotes",
    <T> for Vec<T>: "a list in [square brackets]",
    <T> for Named<super::table::Table<T>>: "a table",
    for Named<super::number::Number>: "a table of jugs and levels, such as { A = 6, B = 0 }",
    <T> for super::table::Table<T>: "a table",
}

/// A string that is borrowed from the file where it can be: maps are large.
#[derive(serde::Deserialize)]
#[serde(transparent)]
pub(crate) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// A table whose keys are names that the author chose.
#[derive(serde::Deserialize)]
#[serde(transparent)]
pub(crate) struct Named<T>(BTreeMap<Spanned<String>, Field<T>>);

impl<T> Named<T> {
    /// The entries in the order of the file.
    pub fn entries(&self) -> Vec<(&Spanned<String>, &Field<T>)> {
        let mut entries: Vec<_> = self.0.iter().collect();
        entries.sort_by_key(|(name, _)| name.span().start);
        entries
    }
}

/// A choice among a few words, in any letter case.
pub(crate) trait Words: Copy + PartialEq + 'static {
    const ALL: &[(&str, Self)];

    fn word(self) -> &'static str {
        Self::ALL.iter().find(|(_, choice)| *choice == self).map_or("", |(word, _)| word)
    }
}

/// Text that should be one of the words of `T`.
#[derive(serde::Deserialize)]
#[serde(transparent, bound = "")]
pub(crate) struct Word<T> {
    pub text: String,
    #[serde(skip)]
    choices: PhantomData<T>,
}

/// A value with a short form (a number or a string) and a long one (a table or a list).
pub(crate) enum Either<S, L> {
    Short(S),
    Long(L),
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Deserialize<'de> for Either<S, L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<S, L>(PhantomData<(S, L)>);
        impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> de::Visitor<'de> for Visitor<S, L> {
            type Value = Either<S, L>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a short or a long form")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
                S::deserialize(number.into_deserializer()).map(Either::Short)
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
                S::deserialize(number.into_deserializer()).map(Either::Short)
            }

            fn visit_i128<E: de::Error>(self, number: i128) -> Result<Self::Value, E> {
                S::deserialize(number.into_deserializer()).map(Either::Short)
            }

            fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
                S::deserialize(number.into_deserializer()).map(Either::Short)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                S::deserialize(text.into_deserializer()).map(Either::Short)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
                L::deserialize(SeqAccessDeserializer::new(list)).map(Either::Long)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
                L::deserialize(MapAccessDeserializer::new(table)).map(Either::Long)
            }
        }
        // `#[serde(untagged)]` would do the same, but it buffers the value and loses its spans.
        deserializer.deserialize_any(Visitor(PhantomData))
    }
}
