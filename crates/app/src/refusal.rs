//! Why a call is not answered.

use serde::Serialize;
use serde_json::{Value, json};
use shannon_game::{Doubt, Error, ErrorKind};

/// An error as the page gets it.
#[derive(Debug, Serialize)]
pub struct Refusal {
    pub error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Value>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let words = match error.kind() {
            ErrorKind::TooLarge => {
                format!("too large for the page: {error}; the command line takes larger ones")
            }
            _ => error.to_string(),
        };
        Refusal { error: words, doubt: error.doubt().map(with_choices) }
    }
}

/// A doubt, with each choice as the field of [`Open`](crate::Open) that makes it.
fn with_choices(doubt: &Doubt) -> Value {
    let options = doubt.choices().iter().map(|choice| choice.option());
    let choices: Vec<_> =
        options.map(|(option, value)| json!({ "option": option, "value": value })).collect();
    json!({ "kind": doubt.kind().as_str(), "choices": choices, "columns": doubt.columns() })
}
