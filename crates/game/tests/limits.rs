//! Input past a limit is refused before it is built, and endless input ends.

use std::io::{self, Read};

use shannon_game::{Board, Brackets, ErrorKind, Position, Reader, Rules};

/// The start, and then the line for ever.
fn endless(start: &'static str, line: &'static str) -> impl Read {
    struct Again(Vec<u8>, usize);
    impl Read for Again {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = (&self.0[self.1..]).read(buffer)?;
            self.1 = (self.1 + count) % self.0.len();
            Ok(count)
        }
    }
    start.as_bytes().chain(Again(line.repeat(10_000).into(), 0))
}

#[test]
fn a_size_limit_holds_in_every_format() {
    let group = |letter: char| (0..4900).map(|number| format!("{letter}{number} ")).collect::<String>();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for file in [
        b"shannon-record 1\rboard bridgit:3500\rend\r".to_vec(),
        utf16("\u{FEFF}shannon-record 1\nboard bridgit:3500\nend\n"),
        format!("graph {{ {{{}}} -- {{{}}} }}", group('a'), group('b')).into(),
        b"p edge 40000000 1\ne 1 2\n".to_vec(),
        b"*Vertices 40000000\n*Edges\n1 2\n".to_vec(),
        b"(;GM[11]SZ[26])".to_vec(),
    ] {
        let error = Reader::new().with_size_limit(1000).read(&*file).unwrap_err();
        assert!(
            error.kind() == ErrorKind::TooLarge && error.message().contains("the limit is 1000"),
            "{error}"
        );
    }
    for (start, line) in [("", "a b\n"), ("graph {", "a -- b;\n"), ("shannon-record 1\n", "move maker a1\n")]
    {
        assert!(
            Reader::new().with_size_limit(1000).read(endless(start, line)).unwrap_err().kind()
                == ErrorKind::TooLarge
        );
    }
}

#[test]
fn other_limits_are_of_the_same_kind() {
    let attributes: String = (0..1001).map(|number| format!("a{number}=1 ")).collect();
    // A gzip header, then stored blocks that hold nothing.
    let packed = [b"\x1F\x8B\x08\0\0\0\0\0\0\x03", &*b"\0\0\0\xFF\xFF".repeat(1 << 20)].concat();
    for file in [format!("graph {{ a [{attributes}] }}").into(), packed] {
        assert_eq!(Reader::new().read(&*file).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn a_name_knows_its_size() {
    for name in ["bridgit:7", "square:9x4", "tri:9x4", "tri-tips:9x4", "honeycomb:9x4", "hex:9x4"] {
        let board = Board::named(name).unwrap();
        let size = board.edge_count().max(board.vertex_count());
        assert!(Reader::new().with_size_limit(size).named_board(name).is_ok(), "{name}");
        assert!(
            Reader::new().with_size_limit(size - 1).named_board(name).unwrap_err().kind()
                == ErrorKind::TooLarge
        );
    }
}

#[test]
fn endless_certificates_brackets_and_games_are_refused() {
    const REMARK: &str = "# a remark that goes on, and on, and on, and on, and on, and on, and on, and on\n";
    let position = Position::new(Board::named("bridgit:3").unwrap(), Rules::default()).unwrap();
    assert!(position.verify(endless("", REMARK)).unwrap_err().kind() == ErrorKind::TooLarge);
    assert_eq!(position.verify(endless("", "junk\n")).unwrap_err().line(), Some(1));
    assert!(Brackets::read(endless("", REMARK)).unwrap_err().kind() == ErrorKind::TooLarge);
    assert!(
        Reader::new().read(endless("(;GM[11]", "C[on and on]")).unwrap_err().kind() == ErrorKind::TooLarge
    );
}
