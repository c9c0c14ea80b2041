//! The bytes of a file, a block at a time and unpacked if they are gzipped.

use std::io::{self, Chain, Cursor, Read, Take};

use flate2::read::MultiGzDecoder;

use crate::base::{Error, Limits, Result, bail};

const BLOCK: usize = 1 << 18;
/// The most gzip data for one block: a gzip stream can go on for ever without giving any text.
const MOST_PACKED: u64 = 16 * BLOCK as u64;

/// How files start that are not text, or not text that we decode.
const SIGNATURES: [(&[u8], &str); 10] = [
    (b"\xD0\xCF\x11\xE0", "an old or encrypted Excel or Word document; save it as xlsx or CSV"),
    (b"BZh91AY", "compressed with bzip2; unpack it first"),
    (b"\xFD7zXZ\0", "compressed with xz; unpack it first"),
    (b"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it first"),
    (b"\x1F\x8B", "gzipped twice; unpack it first"),
    (b"%PDF-", "a PDF document, not a graph"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"\x89PNG", "a picture, not a graph"),
    (b"\xFF\xFE\0\0", "in UTF-32; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "in UTF-32; save it as UTF-8"),
];

/// The input, with the bytes put back that showed whether it is gzipped.
type Rewound<'a> = Chain<Cursor<Vec<u8>>, &'a mut dyn Read>;

enum ByteStream<'a> {
    Plain(Rewound<'a>),
    Gzip(Box<MultiGzDecoder<Take<Rewound<'a>>>>),
}

pub(crate) struct Source<'a> {
    input: ByteStream<'a>,
    pub limits: Limits,
    /// How many bytes count against the limit so far.
    pub bytes: u64,
    pub block: Vec<u8>,
    /// Whether the block is the last.
    pub ended: bool,
}

impl<'a> Source<'a> {
    /// Opens `input`, and reads its first block.
    pub fn open(input: &'a mut dyn Read, limits: Limits) -> Result<Source<'a>> {
        let mut magic = Vec::new();
        input.take(2).read_to_end(&mut magic).map_err(|error| failure(&error, false))?;
        let input = match (magic == b"\x1F\x8B", Cursor::new(magic).chain(input)) {
            (true, packed) => ByteStream::Gzip(MultiGzDecoder::new(packed.take(MOST_PACKED)).into()),
            (false, plain) => ByteStream::Plain(plain),
        };
        let mut source = Source { input, limits, bytes: 0, block: Vec::with_capacity(BLOCK), ended: false };
        source.read_block()?;
        Ok(source)
    }

    /// Replaces the block by the next.
    pub fn read_block(&mut self) -> Result<()> {
        self.block.clear();
        let mut fill = |input: &mut dyn Read| input.take(BLOCK as u64).read_to_end(&mut self.block);
        let length = match &mut self.input {
            ByteStream::Plain(input) => fill(input).map_err(|error| failure(&error, false))?,
            ByteStream::Gzip(input) => {
                let read = fill(input);
                if input.get_ref().limit() == 0 {
                    bail!(TooLarge, "the gzip data goes on without giving any text");
                }
                input.get_mut().set_limit(MOST_PACKED);
                read.map_err(|error| failure(&error, true))?
            }
        };
        self.ended = length < BLOCK;
        self.bytes += self.block.len() as u64;
        self.limits.check_bytes(self.bytes)
    }

    pub fn refuse_binary(&self) -> Result<()> {
        let head = &self.block;
        if let Some((_, what)) = SIGNATURES.iter().find(|(start, _)| head.starts_with(start)) {
            bail!("the file is {what}");
        }
        if head.get(257..263) == Some(b"ustar\0") || head.get(257..265) == Some(b"ustar  \0") {
            bail!("the file is a tar archive; unpack it first");
        }
        Ok(())
    }

    /// The block and all that follow.
    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        let mut bytes = std::mem::take(&mut self.block);
        while !self.ended {
            self.read_block()?;
            bytes.extend_from_slice(&self.block);
        }
        Ok(bytes)
    }
}

fn failure(error: &io::Error, gzipped: bool) -> Error {
    Error::new(match error.kind() {
        io::ErrorKind::UnexpectedEof if gzipped => "the gzip data is cut short".into(),
        io::ErrorKind::InvalidInput if gzipped => format!("the gzip data is damaged: {error}"),
        _ => format!("cannot read: {error}"),
    })
}
