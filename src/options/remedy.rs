//! The library's choices of how to read a file, as options of the command line.

use shannon_game::{Choice, Doubt, Error, Note};

/// An error, with the options that settle its doubt.
pub fn added_to(error: &Error) -> String {
    let Some(doubt) = error.doubt() else { return error.to_string() };
    let advice = |&choice: &Choice| format!("{} {}", flag(choice), purpose(choice, doubt));
    format!("{error}; give {}", doubt.choices().iter().map(advice).collect::<Vec<_>>().join(", or "))
}

/// A note, with the option that reads the file otherwise.
pub fn of_note(note: &Note) -> String {
    let with_advice = |(choice, effect)| format!("{note} ({} {effect})", flag(choice));
    note.alternative().map_or_else(|| note.to_string(), with_advice)
}

fn flag(choice: Choice) -> String {
    match (choice, choice.option()) {
        (Choice::Header(has_header), _) => format!("--header {}", if has_header { "yes" } else { "no" }),
        (Choice::ExactNames, _) => "--exact-names".into(),
        (_, (option, value)) => format!("--{option} {value}"),
    }
}

fn purpose(choice: Choice, doubt: &Doubt) -> String {
    match choice {
        Choice::Columns(columns) => {
            let name = |column: usize| doubt.columns().get(column - 1).map_or("", String::as_str);
            let [first, second] = columns.map(|column| name(column).chars().take(30).collect::<String>());
            format!("if each row is an edge between those columns ({first:?}, {second:?})")
        }
        Choice::Header(true) => "to pass over it".into(),
        Choice::Header(false) => "to make it an edge".into(),
        Choice::ExactNames => "to take every name as it is written".into(),
        Choice::Encoding(_) => "if that is the file's encoding".into(),
        Choice::Matrix => "to read a matrix".into(),
        Choice::AdjacencyList => "to read lists of neighbours".into(),
        Choice::KeepRows => "to make each row one edge".into(),
        Choice::FoldRows | Choice::MergeRows => "to make repeated rows one edge".into(),
    }
}
