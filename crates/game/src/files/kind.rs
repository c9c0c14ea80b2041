//! The kinds of output, and how to tell an earlier output from a file that somebody else made.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::format::{Format, REVIEW_MARK, Reader};
use crate::picture::PictureFormat;

/// Enough for a title and the line after it.
const START_BYTES: u64 = 1 << 16;
const CERTIFICATE: &[u8] = b"shannon-certificate ";

/// What an output file holds. It replaces only a file of its own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A certificate.
    Certificate,
    /// A record or a game in SGF.
    Game,
    /// A reviewed game in SGF.
    Review,
    /// A picture or a phase diagram in SVG.
    Svg,
    /// A picture in PNG.
    Png,
    /// A picture in TikZ.
    Tikz,
    /// A sweep's table in LaTeX.
    Latex,
    /// A graph. One that we wrote cannot be told from the user's own, so it replaces no file.
    Graph,
}

impl From<PictureFormat> for Kind {
    fn from(format: PictureFormat) -> Kind {
        match format {
            PictureFormat::Svg => Kind::Svg,
            PictureFormat::Png => Kind::Png,
            PictureFormat::Tikz => Kind::Tikz,
        }
    }
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Kind::Certificate => "a certificate",
            Kind::Game => "a saved game",
            Kind::Review => "a review that shannon wrote",
            Kind::Svg => "an SVG picture that shannon drew",
            Kind::Png => "a PNG picture that shannon drew",
            Kind::Tikz => "a TikZ picture that shannon drew",
            Kind::Graph => "empty; a graph never replaces a file",
            Kind::Latex => "a LaTeX table that shannon wrote",
        }
    }

    pub(super) fn is_kind_of(self, path: &Path) -> io::Result<bool> {
        let mut start = Vec::new();
        File::open(path)?.take(START_BYTES).read_to_end(&mut start)?;
        let text = String::from_utf8_lossy(&start);
        let [first, second] = [0, 1].map(|line| text.lines().nth(line).unwrap_or_default());
        Ok(match self {
            // It may have been cut short anywhere.
            Kind::Certificate => start.starts_with(CERTIFICATE) || CERTIFICATE.starts_with(&start),
            Kind::Game => {
                let reader = Reader::new().with_file_name(&path.to_string_lossy());
                matches!(reader.format_of(File::open(path)?), Some(Format::Record | Format::Sgf))
            }
            Kind::Review => first.starts_with("(;FF[4]GM[11]") && first.ends_with(REVIEW_MARK),
            Kind::Svg => {
                first.strip_prefix(r#"<svg xmlns="http://www.w3.org/2000/svg" "#).is_some_and(|rest| {
                    // Release 1 began its phase diagrams otherwise.
                    let is_diagram = rest.ends_with(r#"role="img">"#)
                        && second.starts_with("<title>Who wins the (p,q) game");
                    rest.starts_with(r#"class="shannon""#) || is_diagram
                })
            }
            // The chunk after the header names the program.
            Kind::Png => start.get(37..).is_some_and(|chunk| chunk.starts_with(b"tEXtSoftware\0shannon")),
            Kind::Tikz => second.starts_with("% Run pdflatex on this file"),
            Kind::Graph => false,
            Kind::Latex => second.starts_with("% a--b: the cells between"),
        })
    }
}
