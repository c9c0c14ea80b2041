//! The options that settle a doubt about a file, in the words of the command line.

use shannon_game::{Choice, Doubt, Error};

pub fn added_to(error: &Error) -> String {
    let Some(doubt) = error.doubt() else { return error.to_string() };
    let choices: Vec<String> = doubt.choices().iter().map(|&choice| advice(choice, doubt)).collect();
    format!("{error}; give {}", choices.join(", or "))
}

fn advice(choice: Choice, doubt: &Doubt) -> String {
    match choice {
        Choice::Columns([first, second]) => {
            let name = |column: usize| {
                let name = doubt.columns().get(column - 1).map_or("", String::as_str);
                format!("{:?}", name.chars().take(30).collect::<String>())
            };
            format!(
                "--columns {first},{second} if each row is an edge between those columns ({}, {})",
                name(first),
                name(second)
            )
        }
        Choice::Header(true) => "--header yes to pass over it".into(),
        Choice::Header(false) => "--header no to make it an edge".into(),
        Choice::ExactNames => "--exact-names to take every name as it is written".into(),
        Choice::Encoding(label) => format!("--encoding {label} if that is the file's encoding"),
        Choice::Matrix => "--format matrix to read a matrix".into(),
        Choice::AdjacencyList => "--format adjlist to read lists of neighbours".into(),
        Choice::KeepRows => "--parallel keep to make each row one edge".into(),
    }
}
