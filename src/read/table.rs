//! A TOML table with fixed keys. Unknown keys are set aside with their places, where
//! `deny_unknown_fields` would stop at the first.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{Error, MapAccessDeserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess};
use toml::Spanned;

pub(crate) type Keys = &'static [&'static str];

/// A table of a kind's files: how a hint says where it is, and its keys.
pub(crate) type Place = (&'static str, fn() -> Keys);

/// The struct `T`, and the keys that it has no field for.
pub(crate) struct Table<T> {
    pub known: T,
    pub unknown: Vec<Spanned<String>>,
    pub keys: Keys,
}

/// The keys of a struct that derives `Deserialize`.
pub(crate) fn keys<'de, T: Deserialize<'de>>() -> Keys {
    struct Asker<'a>(&'a mut Keys);
    impl<'de> Deserializer<'de> for Asker<'_> {
        type Error = Error;

        fn deserialize_any<V: de::Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
            Err(de::Error::custom(""))
        }

        fn deserialize_struct<V: de::Visitor<'de>>(
            self,
            _: &'static str,
            fields: Keys,
            visitor: V,
        ) -> Result<V::Value, Error> {
            *self.0 = fields;
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }
    let mut keys: Keys = &[];
    let _ = T::deserialize(Asker(&mut keys));
    keys
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
            type Value = Table<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a table")
            }

            fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Table<T>, A::Error> {
                let mut sieve = Sieve { entries, keys: keys::<T>(), unknown: Vec::new() };
                let known = T::deserialize(MapAccessDeserializer::new(&mut sieve))?;
                Ok(Table { known, unknown: sieve.unknown, keys: sieve.keys })
            }
        }
        deserializer.deserialize_map(Visitor(PhantomData))
    }
}

/// Passes on the entries with known keys.
struct Sieve<A> {
    entries: A,
    keys: Keys,
    unknown: Vec<Spanned<String>>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Sieve<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.entries.next_key::<Spanned<String>>()? {
            if self.keys.contains(&key.get_ref().as_str()) {
                return seed.deserialize(key.into_inner().into_deserializer()).map(Some);
            }
            self.entries.next_value::<super::field::Field<de::IgnoredAny>>()?;
            self.unknown.push(key);
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.entries.next_value_seed(seed)
    }
}
