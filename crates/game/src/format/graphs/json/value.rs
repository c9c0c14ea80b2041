//! JSON's objects with their members left unparsed, and its values as names.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::base::{Result, error, quote};

/// The members of an object that are not `null`, and not yet taken.
#[derive(Default)]
pub(super) struct Object<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Object<'a> {
    pub fn of(value: &'a RawValue) -> Option<Object<'a>> {
        serde_json::from_str(value.get()).ok()
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(own, _)| own == key)
    }

    /// A second member of this name is what remains of two objects that have run together.
    pub fn take(&mut self, key: &str) -> Result<Option<&'a RawValue>> {
        let found = self.0.iter().position(|(own, _)| own == key).map(|at| self.0.remove(at).1);
        if self.has(key) { Err(error!("the object has {} twice", quote(key))) } else { Ok(found) }
    }

    /// Moves the members of an inner object up, as Cytoscape keeps everything in `data`.
    pub fn open(&mut self, key: &str) -> Result<()> {
        let inner = self.take(key)?.and_then(Object::of).unwrap_or_default();
        self.0.extend(inner.0);
        Ok(())
    }

    /// Each name with its value as text, which is empty for an object.
    pub fn rest(&self) -> impl Iterator<Item = (&str, Cow<'a, str>)> {
        self.0.iter().map(|(key, value)| (&**key, spell(value).unwrap_or_default()))
    }
}

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> std::result::Result<Object<'a>, D::Error> {
        deserializer.deserialize_map(Object::default())
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Object<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> std::result::Result<Object<'a>, M::Error> {
        #[derive(Deserialize)]
        struct MemberName<'a>(#[serde(borrow)] Cow<'a, str>);

        while let Some((MemberName(key), value)) = map.next_entry::<MemberName, Option<&RawValue>>()? {
            self.0.extend(value.map(|value| (key, value)));
        }
        Ok(self)
    }
}

/// An id as text. Arrays are spelt as the Python tuples that they were: `(0, 0)`.
pub(super) fn spell(id: &RawValue) -> Result<Cow<'_, str>> {
    let json = id.get();
    let spelt = match json.as_bytes() {
        [b'"', inside @ .., b'"'] if !inside.contains(&b'\\') => Some(json[1..json.len() - 1].into()),
        // To Python and JavaScript, 1.0 and 1 are the same id.
        [b'-' | b'0'..=b'9', ..] => Some(json.strip_suffix(".0").unwrap_or(json).into()),
        _ => match serde_json::from_str(json) {
            Ok(Value::String(text)) => Some(text.into()),
            Ok(Value::Null) | Err(_) => None,
            Ok(value) => spell_as_python(&value).map(Cow::from),
        },
    };
    spelt.ok_or_else(|| error!("an id must be text, a number or an array, not {}", quote(json)))
}

/// Recurses no deeper than the limit on nesting.
fn spell_as_python(value: &Value) -> Option<String> {
    Some(match value {
        Value::Array(parts) => {
            let parts = parts.iter().map(spell_as_python).collect::<Option<Vec<_>>>()?;
            format!("({}{})", parts.join(", "), if parts.len() == 1 { "," } else { "" })
        }
        Value::String(text) => format!("'{text}'"),
        Value::Number(number) => number.to_string(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Null => "None".into(),
        Value::Object(_) => return None,
    })
}
