//! Values that help and shell completions offer, for options that take other spellings too.

use std::error::Error;
use std::ffi::OsStr;
use std::marker::PhantomData;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};

#[derive(Clone)]
pub struct Hinted<T>(Vec<&'static str>, PhantomData<T>);

/// Parses whatever `T` does, and offers the words of `hints`.
pub fn hinted<T>(hints: &'static str) -> Hinted<T> {
    Hinted(hints.split(' ').collect(), PhantomData)
}

/// The same, with the names of `values` as the hints.
pub fn one_of<T: Copy>(values: &[T], name: fn(T) -> &'static str) -> Hinted<T> {
    Hinted(values.iter().copied().map(name).collect(), PhantomData)
}

impl<T> Hinted<T> {
    /// Takes any text, for a command that has its own words for a refusal.
    pub fn as_text(&self) -> Hinted<String> {
        Hinted(self.0.clone(), PhantomData)
    }
}

impl<T> TypedValueParser for Hinted<T>
where
    T: FromStr<Err: Into<Box<dyn Error + Send + Sync>>> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<T, clap::Error> {
        T::from_str.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}
