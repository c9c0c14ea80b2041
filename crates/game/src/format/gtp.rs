//! The framing of the Go Text Protocol, version 2.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

const LONGEST_LINE: u64 = 1 << 16;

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

fn is_ignored(character: char) -> bool {
    (character.is_control() && character != '\t') || character == '\u{feff}'
}
