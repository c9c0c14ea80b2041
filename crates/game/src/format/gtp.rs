//! The framing of the Go Text Protocol, version 2.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use crate::base::quote;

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

/// Reads one reply of another program, without its id. Output that is no reply, or is longer than 64 KiB, fails with
/// [`io::ErrorKind::InvalidData`].
pub fn read_reply(input: impl BufRead) -> io::Result<Reply> {
    let (mut input, mut bytes, mut reply) = (input.take(LONGEST_LINE), Vec::new(), String::new());
    let invalid = |cause: String| Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    loop {
        bytes.clear();
        input.read_until(b'\n', &mut bytes)?;
        let line = String::from_utf8_lossy(&bytes).replace(is_ignored, "");
        match line.trim() {
            _ if input.limit() == 0 => return invalid("the reply is too long".into()),
            _ if bytes.is_empty() => return Err(io::ErrorKind::UnexpectedEof.into()),
            "" if reply.is_empty() => {}
            "" => break,
            line if reply.is_empty() && !line.starts_with(['=', '?']) => {
                return invalid(format!("{} is no reply, which starts with = or ?", quote(line)));
            }
            line => reply.extend([line, "\n"]),
        }
    }
    let text = reply[1..].trim_start_matches(|digit: char| digit.is_ascii_digit()).trim().into();
    Ok(if reply.starts_with('=') { Ok(text) } else { Err(text) })
}

fn is_ignored(character: char) -> bool {
    (character.is_control() && character != '\t') || character == '\u{feff}'
}
