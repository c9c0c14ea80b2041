//! The framing of the Go Text Protocol, version 2.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::output::{printable, warn};

const LONGEST_LINE: u64 = 1 << 16;
/// Less than a pipe holds.
const MOST_REMARK_BYTES: usize = 8000;

/// The text of a reply: `Ok` is sent with `=` and `Err` with `?`.
pub type Reply = Result<String, String>;

/// Answers commands until `quit` or the end of the input. `answer` gets each command's words.
pub fn serve(
    input: impl Read,
    output: impl Write,
    mut answer: impl FnMut(&[&str]) -> Reply,
) -> io::Result<()> {
    let (mut input, mut output) = (BufReader::new(input), BufWriter::new(output));
    let mut bytes = Vec::new();
    loop {
        bytes.clear();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        if length == 0 {
            return Ok(());
        }
        let is_too_long =
            length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") && input.skip_until(b'\n')? > 0;
        let line = String::from_utf8_lossy(&bytes);
        let line = line.split('#').next().unwrap_or_default().replace(is_ignored, "");
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => continue,
            [id, rest @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            words => ("", words),
        };
        let reply = if is_too_long { Err("syntax error".into()) } else { answer(words) };
        let (mark, text) = reply.as_ref().map_or_else(|text| ('?', text), |text| ('=', text));
        // An empty line ends a reply.
        write!(output, "{mark}{id} {}\n\n", text.trim_end())?;
        output.flush()?;
        if reply.is_ok() && words == ["quit"] {
            return Ok(());
        }
    }
}

/// Writes a line to standard error. A controller may never read that, so the lines stop before they fill a pipe.
pub fn remark(message: impl Display) {
    static WRITTEN: AtomicUsize = AtomicUsize::new(0);
    let message = message.to_string();
    let length = printable(&message).len() + 1;
    let before = WRITTEN.fetch_add(length, Ordering::Relaxed);
    if before + length <= MOST_REMARK_BYTES || io::stderr().is_terminal() {
        warn(message);
    } else if before <= MOST_REMARK_BYTES {
        warn("note: further remarks are left out");
    }
}

fn is_ignored(character: char) -> bool {
    (character.is_control() && character != '\t') || character == '\u{feff}'
}
