//! Why a request is not answered: a status, and the app's refusal as JSON.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use shannon_app::MOST_BYTES;
use shannon_game::{Error, ErrorKind};

#[derive(Debug)]
pub struct Refusal(StatusCode, shannon_app::Refusal);

pub type Result<T> = std::result::Result<T, Refusal>;

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Refusal {
        Refusal(status, shannon_app::Refusal { error: message.into(), doubt: None })
    }

    /// The refusal of a body or a query that could not be read.
    pub fn unreadable(status: StatusCode, message: String) -> Refusal {
        match status {
            StatusCode::PAYLOAD_TOO_LARGE => {
                ErrorKind::TooLarge.because(format!("the limit is {} MiB", MOST_BYTES >> 20)).into()
            }
            _ => Refusal::new(StatusCode::BAD_REQUEST, message),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let is_too_large = error.kind() == ErrorKind::TooLarge;
        Refusal(
            if is_too_large { StatusCode::PAYLOAD_TOO_LARGE } else { StatusCode::BAD_REQUEST },
            error.into(),
        )
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}
