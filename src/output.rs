//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::Serialize;
use shannon_game::is_steering;
pub use shannon_game::printable;

use crate::exit::{Result, Status};

/// Writes a command's result. The status stands even if the reader has left: it may be a rejection.
pub fn report(status: Status, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(status),
    }
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// JSON on one line. It escapes more than it must, so that it is as safe to show as [`printable`] text.
pub fn json(value: impl Serialize) -> String {
    let text = serde_json::to_string(&value).expect("reports have strings for keys");
    if !text.contains(is_steering) {
        return text;
    }
    text.chars().map(|c| if is_steering(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}
