//! Encodings, line ends, gzip and limits, which all formats share.

use std::io::{self, Read};

use shannon_game::{Choice, DoubtKind, Encoding, Format, Reader};

use super::{assert_doubts, assert_reads, assert_refuses, choosing, edges, gzip, read};

const ONE_EDGE: [&str; 6] = [
    "graph {\n// remark\nZürich -- \"Köln €\"\n}",
    "*Vertices 2\n1 Zürich\n2 \"Köln €\"\n*Edges\n1 2\n",
    "# remark\nZürich,Köln €\n",
    "graph [\nnode [ id 1 label \"Zürich\" ] # remark\nnode [ id 2 label \"Köln €\" ]\nedge [ source 1 target 2 ] ]\n",
    "<graphml>\n<graph><node id='Zürich'/><node id='Köln €'/>\n<edge source='Zürich' target='Köln €'/></graph></graphml>",
    "{\"edges\":\n[{\"source\": \"Zürich\", \"target\": \"Köln €\"}]}\n",
];

/// Gives one byte a call.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

/// Repeats its bytes for ever.
struct Endless(io::Cursor<Vec<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.position() == self.0.get_ref().len() as u64 {
            self.0.set_position(0);
        }
        self.0.read(buffer)
    }
}

fn endless_error(start: &[u8], repeated: Vec<u8>) -> String {
    Reader::new().read(start.chain(Endless(io::Cursor::new(repeated)))).unwrap_err().to_string()
}

#[test]
fn every_format_reads_in_every_encoding() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for (text, ending) in ONE_EDGE.iter().flat_map(|text| ["\n", "\r\n", "\r"].map(|ending| (text, ending))) {
        let text = text.replace('\n', ending);
        let marked = format!("\u{FEFF}{text}");
        let option = |label| choosing(Choice::Encoding(label));
        // GML is Latin-1 unless it is marked.
        let [for_utf8, for_latin1] = if text.starts_with("graph [") {
            [option("utf-8"), Reader::new()]
        } else {
            [Reader::new(), option("windows-1252")]
        };
        for (bytes, reader) in [
            (text.clone().into_bytes(), for_utf8.clone()),
            (format!("{text}\x1A").into_bytes(), for_utf8),
            (marked.clone().into_bytes(), option("koi8-r")),
            (utf16(&marked, u16::to_le_bytes), Reader::new()),
            (utf16(&marked, u16::to_be_bytes), Reader::new()),
            (utf16(&text, u16::to_le_bytes), option("utf-16le")),
            (utf16(&text, u16::to_be_bytes), option("utf-16be")),
            (encoding_rs::WINDOWS_1252.encode(&text).0.into(), for_latin1),
        ] {
            let two_members = [gzip(&bytes[..7]), gzip(&bytes[7..])].concat();
            for bytes in [gzip(&bytes), two_members, bytes] {
                let reading = reader.read(Trickle(&bytes)).unwrap();
                assert_eq!((edges(reading.board()), reading.notes()), ("Zürich~Köln €".into(), &[][..]));
            }
        }
    }
}

#[test]
fn a_file_may_declare_its_encoding() {
    for text in [
        "<?xml version='1.0' encoding='KOI8-R'?><graphml><graph><node id='Омск'/></graph></graphml>",
        "<?xml version='1.0' encoding = \"koi8-r\"?><gexf><graph><nodes><node id='Омск'/></nodes></graph></gexf>",
        "graph { charset=\"koi8-r\"; Омск }",
    ] {
        assert!(read(encoding_rs::KOI8_R.encode(text).0).board().vertex("Омск").is_ok());
    }
    assert!(read(b"graph { \"charset\"=\"latin-1\" Z\xFC }").board().vertex("Zü").is_ok());
    assert!(
        read("// charset=latin1\ngraph { Zü [label=\"Zü\" x=\"charset=latin1\"] }")
            .board()
            .vertex("Zü")
            .is_ok()
    );
    // The second byte of this character is a backslash.
    let game = encoding_rs::SHIFT_JIS.encode("(;GM[11]CA[Shift_JIS]SZ[3];B[a1]C[能];W[b2])").0;
    assert_eq!(read(game).game().unwrap().moves().count(), 2);
}

#[test]
fn an_encoding_is_never_guessed() {
    let latin1 = Choice::Encoding("windows-1252");
    assert_doubts(b"a b\nb Z\xFCrich\n", DoubtKind::Encoding, 2, latin1, "a~b b~Zürich");
    assert_doubts(b"a\0 \0b\0", DoubtKind::Encoding, 1, Choice::Encoding("utf-16le"), "a~b");
    let gml = "graph [ node [ id 0 label \"Zürich\" ] edge [ source 0 target 0 ] ]";
    assert_reads(gml, "ZÃ¼rich~ZÃ¼rich", "look like UTF-8");
    assert!("ebcdic".parse::<Encoding>().unwrap_err().message().contains("windows-1252"));
}

#[test]
fn a_character_or_line_end_may_straddle_two_blocks() {
    for padding in (1 << 18) - 8..(1 << 18) {
        let text = format!("#{}\r\n😀 a\r\n", " ".repeat(padding));
        assert_eq!(edges(read(&text).board()), "😀~a");
        assert_refuses(text + "b", "one end only", Some(3));
    }
}

#[test]
fn damaged_bytes_are_refused() {
    assert_refuses(b"a b\nb \0c\n", "not text", Some(2));
    assert_refuses(b"a Z\xC3\xBCrich\nb Z\xFCrich\n", "not UTF-8", Some(2));
    let mut packed = gzip(b"a b\nb c\n");
    for length in 2..packed.len() {
        assert_refuses(&packed[..length], "gzip data is", None);
    }
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    assert_refuses(packed, "gzip data is damaged", None);
}

#[test]
fn endless_input_is_refused_early() {
    assert!(endless_error(b"", vec![0; 4096]).contains("not text"));
    assert!(endless_error(b"a b\n", vec![b'x'; 4096]).starts_with("line 2: the line is too long"));
    let remark = format!("#{}\n", " ".repeat(100_000));
    assert!(endless_error(b"", gzip(remark.as_bytes())).contains("without a vertex"));
    for start in ["graph [ label \"", "<graphml><!--", "{\"nodes\": [\"", "graph { /*"] {
        assert!(endless_error(start.as_bytes(), vec![b'x'; 1 << 16]).contains("without a vertex"));
    }
    // A gzip header, then stored blocks that hold nothing.
    let empty_blocks = b"\0\0\0\xFF\xFF".repeat(1000);
    assert!(endless_error(&gzip(b"")[..10], empty_blocks).contains("without giving any text"));
}

#[test]
fn nesting_and_declared_sizes_are_limited() {
    for (start, repeated) in [
        ("graph [", " a ["),
        ("<graphml>", "<a>"),
        ("<gexf>", "<a>"),
        ("[", "["),
        ("{\"elements\":", "{\"a\":"),
        ("graph {", "a -- {"),
        ("{\"a\":", "["),
    ] {
        assert!(endless_error(start.as_bytes(), repeated.repeat(1000).into()).contains("nested too deeply"));
    }
    assert_refuses("<graphml><graph parse.nodes='4000000000'>", "too many vertices", Some(1));
}

#[test]
fn a_failing_input_or_output_is_reported() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    assert!(Reader::new().read(b"a b\n".chain(Broken)).unwrap_err().message().contains("unplugged"));
    let board = read("a b").into_board();
    assert_eq!(board.write(Format::Json, &mut [0; 10][..]).unwrap_err().kind(), io::ErrorKind::WriteZero);
    let error = board.write(Format::Gml, io::sink()).unwrap_err();
    assert!(error.kind() == io::ErrorKind::Unsupported && error.to_string().contains("json"));
}
