//! Enums whose values have a name in options, files and JSON.

/// Gives an enum `ALL`, `as_str`, `Display`, `FromStr` and serde's traits, from one list of names.
/// `$what` says what a value is, with its article.
macro_rules! keywords {
    ($type:ident, $what:literal, { $($value:ident: $name:literal $(| $alias:literal)*),* $(,)? }) => {
        impl $type {
            /// Every value.
            pub const ALL: &[$type] = &[$($type::$value),*];

            /// The name, as options and JSON spell it.
            pub fn as_str(self) -> &'static str {
                match self { $($type::$value => $name),* }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::base::Error;

            fn from_str(text: &str) -> $crate::base::Result<$type> {
                match &*text.to_ascii_lowercase() {
                    $($name $(| $alias)* => Ok($type::$value),)*
                    _ => {
                        let (text, names) = ($crate::base::quote(text), [$($name),*].join(", "));
                        Err($crate::base::error!("{text} is not {}: write one of {names}", $what))
                    }
                }
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> std::result::Result<$type, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use keywords;
