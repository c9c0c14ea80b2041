//! `shannon match`: referees games between two GTP programs.

mod program;
mod records;
mod score;
mod seat;
mod table;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use shannon_game::{Game, Grade, Player, Side, Strategy};

use super::review;
use crate::exit::{Failure, Result, Status, report};
use crate::interrupt;
use crate::options::{PositionOptions, SolverOptions, parse_seconds};
use crate::output::{printable, warn};
use crate::progress::Progress;
use crate::watch::{Manner, Watch};
use program::CommandLine;
use records::Records;
use score::{Played, Score};
use seat::{Loss, Seat};
use table::Table;

const TIME_FOR_A_REPLY: Duration = Duration::from_secs(10);
const TIME_FOR_A_REVIEW: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[command(
    mut_arg("time_limit", |limit| {
        limit.help("An engine that takes longer for a reply loses the game [default: 10]").help_heading(None::<&str>)
    }),
    mut_arg("node_limit", |limit| limit.help("Grade each move within so many positions, in place of --review-time")),
    after_help = "Try: shannon match hex:5 --engine 'shannon engine --vary' --engine 'shannon engine --level hard'"
)]
pub struct Options {
    /// A program that speaks GTP, with its arguments; give two. No shell runs it
    #[arg(long, value_name = "COMMAND", required = true)]
    engine: Vec<CommandLine>,
    /// How many games to play. The first engine is Maker in the first, and then the sides alternate
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Begin each pair of games with so many random moves
    #[arg(long, value_name = "MOVES", default_value_t = 0)]
    opening: usize,
    /// Seeds the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Save the games here [default: a new shannon-match-N]
    #[arg(long, value_name = "FOLDER")]
    records: Option<PathBuf>,
    /// The time to find the blunders of each game [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    review_time: Option<Duration>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    solver: SolverOptions,
}

pub fn run(options: &Options) -> Result {
    let [first, second] = &options.engine[..] else {
        return Err(Failure::at("--engine", "give it twice, once for each program"));
    };
    let (start, limits) = (options.start()?, &options.solver);
    let review_time = options.review_time.or(limits.default_time(TIME_FOR_A_REVIEW));
    let watch = Watch::new(limits.solver(), review_time, Manner::Plays);
    Player::new().with_solver(limits.solver()).check(start.position())?;

    // No signal may end the referee before it has ended the programs.
    interrupt::catch(|| {});
    let mut seats = [Seat::new(0, first)?, Seat::new(1, second)?];
    let mut records = Records::new(options.records.as_deref())?;
    let mut opener = Player::new().with_strategy(Strategy::Random).with_seed(options.seed);
    let (mut games, mut distinct, mut opening) = (Vec::new(), HashSet::new(), start.clone());
    let progress = Progress::default();
    for number in 1..=options.games {
        let maker = usize::from(number % 2 == 0);
        if maker == 0 {
            opening = opened(start.clone(), &mut opener, options.opening)?;
        }
        let mut table =
            Table::new(opening.clone(), &mut seats, maker, limits.time_limit().unwrap_or(TIME_FOR_A_REPLY));
        let Some(loss) = table.play() else { break };
        let path = records.next_path();
        let mut played = result(&table, maker, loss, path.display().to_string());
        let player =
            |side, engine: usize| format!("{side}: engine {}, {}", engine + 1, options.engine[engine].text);
        let comments = [
            player(Side::Maker, maker),
            player(Side::Breaker, 1 - maker),
            format!("Result: {}", played.result()),
        ];
        records.save(&path, &table.game, &comments)?;
        grade(&watch, &table, &opening, &mut played)?;
        if options.json {
            progress.show("Playing", || format!("{number} of {} games", options.games));
        } else {
            writeln!(io::stdout(), "Game {number}: {}", played.result())?;
        }
        distinct.insert((maker, Vec::from_iter(table.game.history())));
        games.push(played);
    }
    drop(progress);

    let cpu_times = seats.each_mut().map(Seat::leave);
    let score = Score { engines: [&first.text, &second.text], games, distinct: distinct.len(), cpu_times };
    let is_whole = score.games.len() == options.games as usize;
    if !is_whole {
        warn("note: stopped early; the game under way is not counted");
    } else if 2 * score.distinct <= score.games.len() {
        warn(format_args!(
            "note: only {} of the games differ, so the interval is too narrow; --opening 2 varies them",
            score.distinct
        ));
    }
    report(Status::decided_if(is_whole), |out| {
        if options.json {
            return score.write_json(out);
        }
        score.write_text(out)?;
        let folder = records.folder.display().to_string();
        if score.games.is_empty() {
            Ok(())
        } else {
            writeln!(out, "The records are in {}.", printable(&folder))
        }
    })
}

impl Options {
    fn start(&self) -> Result<Game> {
        let game = self.position.load_game()?;
        let cause = match game.winner() {
            _ if game.start().board().is_infinite() => {
                "a match needs a finite board, on which each game ends".into()
            }
            Some(winner) => format!("the game is over: {winner} has won"),
            None => return Ok(game),
        };
        Err(Failure::at(self.position.title(), cause))
    }
}

/// The game after so many random moves, or after fewer if the next would end it.
fn opened(mut game: Game, opener: &mut Player, moves: usize) -> Result<Game> {
    for _ in 0..moves {
        game.play(opener.choose(&game, game.position().to_move())?)?;
        if game.winner().is_some() {
            game.undo();
            break;
        }
    }
    Ok(game)
}

fn result(table: &Table, maker: usize, Loss { engine, ending, cause }: Loss, record: String) -> Played {
    let (winner, moves, [blunders, chances, undecided]) =
        (1 - engine, table.game.moves().len(), Default::default());
    let winning_side = if table.engines[Side::Maker] == winner { Side::Maker } else { Side::Breaker };
    Played { maker, winner, winning_side, ending, cause, moves, blunders, chances, undecided, record }
}

/// Counts the grades of the moves that the engines have made.
fn grade(watch: &Watch, table: &Table, opening: &Game, played: &mut Played) -> Result<()> {
    let mut game = Game::new(opening.position().clone());
    table
        .game
        .history()
        .skip(opening.history().count())
        .try_for_each(|(side, made)| game.play_as(side, made))?;
    for (grade, &engine) in watch.review(&game, review::GRACE)?.into_iter().zip(&table.movers) {
        let is_blunder = matches!(grade, Grade::Blunder(_));
        played.blunders[engine] += usize::from(is_blunder);
        played.chances[engine] += usize::from(is_blunder || grade == Grade::Keeps);
        played.undecided[engine] += usize::from(grade == Grade::Undecided);
    }
    Ok(())
}
