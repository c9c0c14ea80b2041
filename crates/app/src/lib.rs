//! What the web page asks for, as typed calls. `docs/web.md` lists their fields.
//!
//! There is no HTTP, thread or clock here: the host brings the transport and a [`Stopwatch`]. No game is kept either,
//! as each call holds a whole record.
#![allow(missing_docs, reason = "the fields are the keys in docs/web.md")]

mod boards;
mod games;
mod lessons;
mod limits;
#[cfg(feature = "png")]
mod png;
mod refusal;

use serde::de::DeserializeOwned;
use shannon_game::{Picture, PictureFormat, Result, Stopwatch};

pub use boards::{Layout, NewGame, Open, Reinforce};
pub use games::{Draw, EngineMove, View};
pub use lessons::Lessons;
pub use limits::MOST_BYTES;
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

type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The file of a picture. A PNG is `width` pixels wide if that is given. It is an error once `stop` holds.
#[cfg_attr(not(feature = "png"), allow(unused_variables))]
pub fn picture_file(
    picture: &Picture,
    format: PictureFormat,
    width: Option<u32>,
    stop: Stop,
) -> Result<Vec<u8>> {
    match format {
        PictureFormat::Svg => picture.svg().map(String::into_bytes),
        #[cfg(feature = "png")]
        PictureFormat::Png => png::png(&picture.svg()?, width, stop),
        #[cfg(not(feature = "png"))]
        PictureFormat::Png => Err(shannon_game::ErrorKind::Inapplicable.because("this build makes no PNG")),
        PictureFormat::Tikz => picture.tikz().map(String::into_bytes),
    }
}
