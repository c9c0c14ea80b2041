//! Prints the node counts of a fixed set of searches. A refactoring must leave them unchanged.

mod searches;

fn main() -> shannon_game::Result<()> {
    searches::signature().map(|lines| print!("{lines}"))
}
