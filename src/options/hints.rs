//! Values that help and shell completions offer, for options that take other spellings too.

use std::error::Error;
use std::ffi::OsStr;
use std::marker::PhantomData;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};

#[derive(Clone)]
pub struct Hinted<T>(&'static str, PhantomData<T>);

/// Parses whatever `T` does, and offers the words of `hints`.
pub fn hinted<T>(hints: &'static str) -> Hinted<T> {
    Hinted(hints, PhantomData)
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
        Some(Box::new(self.0.split_whitespace().map(PossibleValue::new)))
    }
}

/// Parses the name of one of `values`, and lists them all in the help.
pub fn one_of<T>(values: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err = shannon_game::Error> + Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(|name| name.parse::<T>())
}
