//! What the web page asks for, as typed calls. `docs/web.md` lists their fields.
//!
//! There is no HTTP, thread or clock here: the host brings the transport and a [`Stopwatch`]. No game is kept either,
//! as each call holds a whole record.
#![allow(missing_docs, reason = "the fields are the keys in docs/web.md")]

mod boards;
mod games;
mod limits;
mod png;
mod refusal;

use serde::de::DeserializeOwned;
use shannon_game::{Result, Stopwatch};

pub use boards::{Layout, NewGame, Open};
pub use games::{Draw, EngineMove, View};
pub use limits::MOST_BYTES;
pub use png::picture_file;
pub use refusal::Refusal;

/// A question of the page.
pub trait Call: DeserializeOwned + Send + 'static {
    type Reply: Send;

    /// Whether it may search, and so take long.
    fn searches(&self) -> bool {
        false
    }

    /// Answers within the call's own time limit, or until the stopwatch is cancelled.
    fn answer(self, stopwatch: &Stopwatch) -> Result<Self::Reply>;
}
