//! Graph files of every format. What is read must read back from JSON with the same size.
#![no_main]

use shannon_game::{Format, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(reading) = shannon_fuzz::reader().read(bytes) else { return };
    let (board, mut json) = (reading.board(), Vec::new());
    board.write(Format::Json, &mut json).unwrap();
    let again = Reader::new().read(&*json).unwrap().into_board();
    assert_eq!((again.vertex_count(), again.edge_count()), (board.vertex_count(), board.edge_count()));
});
