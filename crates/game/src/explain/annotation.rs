//! A reviewed move in words.

use super::words::{enumerated, some_of};
use crate::model::{Board, Move, Side};
use crate::solve::{Annotation, Grade};

/// The most moves that one list names.
const SHOWN: usize = 8;

/// The grade of a move by `side`, and what that side overlooked.
pub fn annotation(board: &Board, side: Side, annotation: &Annotation) -> String {
    let mut parts = vec![match &annotation.grade {
        Grade::Keeps => "keeps the win".into(),
        Grade::Lost => "already lost".into(),
        Grade::Undecided => "undecided".into(),
        Grade::Blunder(winning) => {
            let names = winning.iter().map(|&made| board.item_name(made));
            format!("BLUNDER: {} would have won", some_of(names, SHOWN))
        }
    }];
    let Annotation { refutation, missed_win, ignored_threat, .. } = annotation;
    parts.extend(turn(board, refutation).map(|turn| format!("{} refutes it with {turn}", side.opponent())));
    parts.extend(turn(board, missed_win).map(|turn| format!("misses a win at once with {turn}")));
    parts.extend(turn(board, ignored_threat).map(|turn| format!("ignores the threat of {turn}")));
    parts.join("; ")
}

fn turn<T: Copy + Into<Move>>(board: &Board, moves: &[T]) -> Option<String> {
    let names = moves.iter().map(|&made| board.item_name(made));
    (!moves.is_empty()).then(|| enumerated(names, SHOWN, "and"))
}
