//! Why a request is not answered: a status, and `{"error": "…"}` in words fit to show.

use std::fmt::Display;

use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use shannon_game::{Choice, Doubt, ErrorKind};

use super::limits::BODY_BYTES;
use crate::exit::Failure;

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    message: String,
    doubt: Option<Doubt>,
}

pub type Result<T> = std::result::Result<T, Refusal>;

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Refusal {
        Refusal { status, message: message.into(), doubt: None }
    }

    pub fn bad(message: impl ToString) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, message.to_string())
    }

    fn too_large(cause: impl Display) -> Refusal {
        let message = format!("too large for the page: {cause}; the command line takes larger ones");
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    }

    fn unreadable(status: StatusCode, message: String) -> Refusal {
        match status {
            StatusCode::PAYLOAD_TOO_LARGE => {
                Refusal::too_large(format_args!("the limit is {} MiB", BODY_BYTES >> 20))
            }
            _ => Refusal::bad(message),
        }
    }
}

impl From<shannon_game::Error> for Refusal {
    fn from(error: shannon_game::Error) -> Refusal {
        if error.kind() == ErrorKind::TooLarge {
            return Refusal::too_large(error);
        }
        Refusal { doubt: error.doubt().cloned(), ..Refusal::bad(error) }
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Refusal {
        match failure {
            Failure::Message(message) => Refusal::bad(message),
            Failure::ClosedPipe => Refusal::bad("the reader has left"),
        }
    }
}

impl From<BytesRejection> for Refusal {
    fn from(rejection: BytesRejection) -> Refusal {
        Refusal::unreadable(rejection.status(), rejection.body_text())
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Refusal {
        Refusal::unreadable(rejection.status(), rejection.body_text())
    }
}

impl From<QueryRejection> for Refusal {
    fn from(rejection: QueryRejection) -> Refusal {
        Refusal::bad(rejection.body_text())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut body = json!({ "error": self.message });
        if let Some(doubt) = self.doubt {
            let choices: Vec<Value> = doubt.choices().iter().copied().map(parameter).collect();
            body["doubt"] =
                json!({ "kind": doubt.kind().as_str(), "choices": choices, "columns": doubt.columns() });
        }
        (self.status, Json(body)).into_response()
    }
}

/// A choice as the parameter of `open` that makes it.
fn parameter(choice: Choice) -> Value {
    let (option, value) = choice.option();
    json!({ "option": option, "value": value })
}
