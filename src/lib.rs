//! The `shannon` command, for the binary and for the Python package. It owns files, clocks and terminals; the games live in `shannon-game`.

mod clock;
mod commands;
mod exit;
mod interrupt;
mod memory;
mod options;
mod output;
mod progress;
mod watch;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use commands::{
    audit, census, completions, convert, critical, draw, engine, moves, play, puzzles, referee, reinforce,
    review, serve, solve, sweep, threshold, verify,
};

/// Connection games on graphs. Maker claims edges to join two terminals; Breaker claims edges to cut
/// them apart.
#[derive(Parser)]
#[command(name = "shannon", version, after_help = "Try: shannon solve bridgit:5")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Say who wins, why, and a winning move
    Solve(solve::Options),
    /// List every winning move of the side to move
    Moves(moves::Options),
    /// Find the bias q at which the game tips, for each p
    Threshold(threshold::Options),
    /// List the edges without which the outcome changes
    Critical(critical::Options),
    /// Find links to add, so that Maker wins whoever starts
    Reinforce(reinforce::Options),
    /// Check a certificate against a position
    Verify(verify::Options),
    /// Play a game in the terminal
    Play(play::Options),
    /// Play by GTP on standard input and output
    Engine(engine::Options),
    /// Mark each move of a saved game that threw a win away, and show why
    Review(review::Options),
    /// Referee games between two GTP programs
    Match(referee::Options),
    /// Write random positions, each with its winning moves
    Puzzles(puzzles::Options),
    /// Check the case analysis behind the crossing theorems
    Audit(audit::Options),
    /// Fill a table of winners over ranges of size and bias
    Sweep(sweep::Options),
    /// Count the outcomes for all pairs of terminals, in a graph or a stream of graphs
    Census(census::Options),
    /// Write a board to standard output in another format
    Convert(convert::Options),
    /// Draw a position as SVG, PNG or TikZ
    Draw(draw::Options),
    /// Write a script that completes these commands in a shell
    Completions(completions::Options),
    /// Serve a web page to play and explore, on 127.0.0.1
    Serve(serve::Options),
}

/// Runs the command, whose first argument is its own name, and ends the process with its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ! {
    memory::exit_when_exhausted();
    interrupt::listen();
    let code = exit::code(match Cli::parse_from(arguments).command {
        Command::Solve(options) => solve::run(&options),
        Command::Moves(options) => moves::run(&options),
        Command::Threshold(options) => threshold::run(&options),
        Command::Critical(options) => critical::run(&options),
        Command::Reinforce(options) => reinforce::run(&options),
        Command::Verify(options) => verify::run(&options),
        Command::Play(options) => play::run(&options),
        Command::Engine(options) => engine::run(&options),
        Command::Review(options) => review::run(&options),
        Command::Match(options) => referee::run(&options),
        Command::Puzzles(options) => puzzles::run(&options),
        Command::Audit(options) => audit::run(&options),
        Command::Sweep(options) => sweep::run(&options),
        Command::Census(options) => census::run(&options),
        Command::Convert(options) => convert::run(&options),
        Command::Draw(options) => draw::run(&options),
        Command::Completions(options) => completions::run(&options, Cli::command()),
        Command::Serve(options) => serve::run(&options),
    });
    std::process::exit(code)
}
