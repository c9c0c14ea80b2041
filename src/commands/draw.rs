//! `shannon draw`: a picture of a position or of a table of brackets.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use shannon_game::files::OutputFile;
use shannon_game::{Board, Brackets, Overlay, Picture, PictureFormat, Side, explain};

use super::audit;
use crate::exit::{Failure, Result, Status, report};
use crate::options::{Opened, PositionOptions, SolverOptions, one_of};
use crate::output::warn;

/// The names of the tables, in the order of `Brackets::built_in` and then `Brackets::published`.
const TABLES: [&str; 5] = ["honeycomb", "triangular", "square", "paper-honeycomb", "paper-triangular"];

#[derive(clap::Args)]
#[command(after_help = "BOARD may also be a table of brackets: brackets:honeycomb, brackets:triangular, \
    brackets:square, brackets:paper-honeycomb, brackets:paper-triangular or brackets:FILE.\n\n\
    Try: shannon draw bridgit:5 --maker a1 --first breaker --overlay trees -o trees.svg")]
pub struct Options {
    /// The file to write: .svg, .png or .tex; or - for standard output
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// The kind of picture [default: by the file's extension; svg on standard output]
    #[arg(long, value_name = "KIND", value_parser = one_of(PictureFormat::ALL, PictureFormat::as_str))]
    to: Option<PictureFormat>,
    /// What to show on the board, comma-separated
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = one_of(Overlay::ALL, Overlay::as_str))]
    overlay: Vec<Overlay>,
    /// Whose brackets or pairs to show [default: the side that wins by them]
    #[arg(long, value_name = "SIDE")]
    side: Option<Side>,
    /// The links that the overlay links chooses among, as for reinforce
    #[arg(long, value_name = "FILE")]
    candidates: Option<PathBuf>,
    /// Lay a graph out afresh from this seed, whatever coordinates it has
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The width of a PNG [default: fit for print]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    width: Option<u32>,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    solver: SolverOptions,
}

pub fn run(options: &Options) -> Result {
    let (kind, board) = (options.kind()?, options.position.title());
    if kind != PictureFormat::Png && options.width.is_some() {
        return Err(Failure::at("--width", "it is for PNG, as the other kinds can be scaled at will"));
    } else if options.candidates.is_some() && !options.overlay.contains(&Overlay::Links) {
        return Err(Failure::at("--candidates", "it is for --overlay links"));
    } else if kind == PictureFormat::Png && options.is_piped() && io::stdout().is_terminal() {
        return Err(Failure::Message("a terminal cannot show a PNG: name a file with -o".into()));
    }
    let table = board.strip_prefix("brackets:").filter(|_| !Path::new(&board).is_file());
    let file = (!options.is_piped()).then(|| OutputFile::new(&options.out, kind.into())).transpose()?;
    let (bytes, status) = match table {
        Some(name) => (draw_table(options, kind, name)?, Status::Answered),
        None => draw_game(options, kind)?,
    };
    match file {
        Some(file) => Ok(file.write(|out| out.write_all(&bytes)).map(|()| status)?),
        None => report(status, |out| out.write_all(&bytes)),
    }
}

fn draw_table(options: &Options, kind: PictureFormat, name: &str) -> Result<Vec<u8>> {
    if !options.position.is_board_only() {
        return Err(Failure::Message("a table of brackets has no position to describe".into()));
    }
    let mut known = TABLES.iter().zip(Brackets::built_in().iter().chain(Brackets::published()));
    let brackets = match known.find(|(known, _)| **known == name) {
        Some((_, brackets)) => brackets.clone(),
        None if name == "-" || Path::new(name).exists() => audit::read(Path::new(name))?,
        None => {
            let cause = format!("it is no file, nor one of the tables {}", TABLES.join(", "));
            return Err(Failure::at(options.position.title(), cause));
        }
    };
    options.render(kind, &options.dress(Picture::of_brackets(&brackets)))
}

fn draw_game(options: &Options, kind: PictureFormat) -> Result<(Vec<u8>, Status)> {
    let game = match options.position.open(Picture::MAX_SIZE)?.0 {
        Opened::Board(board) if options.shows_only(&board) => {
            return Ok((options.render(kind, &options.dress(Picture::of_board(&board)))?, Status::Answered));
        }
        opened if options.overlay.iter().any(|it| [Overlay::Critical, Overlay::Links].contains(it)) => {
            options.position.game_of(options.position.as_network(opened)?)?
        }
        opened => options.position.game_of(opened)?,
    };
    let read = |path| options.position.candidates(path, game.position().board());
    let candidates = options.candidates.as_deref().map(read).transpose()?;
    let (bytes, undecided, lacks_carrier) = options.solver.watch().time(|solver| {
        let picture = options.dress(Picture::of_game(&game).with_solver(solver.clone()));
        let picture = candidates.as_deref().into_iter().fold(picture, Picture::with_candidates);
        options.render(kind, &picture).map(|bytes| {
            let lacks_carrier = options.overlay.contains(&Overlay::Carrier) && picture.carrier().is_none();
            (bytes, picture.moves().map_or(0, |moves| moves.undecided().len()), lacks_carrier)
        })
    })?;
    if undecided > 0 {
        warn(format_args!(
            "note: {} undecided, and marked so",
            explain::count(undecided, "move is", "moves are")
        ));
    }
    if lacks_carrier {
        warn("note: the search found no win, so there is no carrier to show");
    }
    Ok((bytes, Status::decided_if(undecided == 0 && !lacks_carrier)))
}

impl Options {
    fn is_piped(&self) -> bool {
        self.out == Path::new("-")
    }

    fn kind(&self) -> Result<PictureFormat> {
        let by_name = || self.out.extension()?.to_str()?.parse().ok();
        let kind = self.to.or_else(by_name).or(self.is_piped().then_some(PictureFormat::Svg));
        kind.ok_or_else(|| {
            Failure::at(self.out.display(), "end the name with .svg, .png or .tex, or choose one with --to")
        })
    }

    /// Whether a board has no position, for lack of terminals, and no option asks for one.
    fn shows_only(&self, board: &Board) -> bool {
        let needs_position =
            !self.position.is_board_only() || self.overlay.iter().any(|overlay| overlay.needs_position());
        !board.has_goal() && !needs_position
    }

    fn dress<'a>(&self, picture: Picture<'a>) -> Picture<'a> {
        let picture = self.overlay.iter().copied().fold(picture, Picture::with_overlay);
        let picture = self.side.into_iter().fold(picture, Picture::with_side);
        self.seed.into_iter().fold(picture, Picture::with_seed)
    }

    fn render(&self, kind: PictureFormat, picture: &Picture) -> Result<Vec<u8>> {
        let bytes = shannon_app::picture_file(picture, kind, self.width, &|| false)?;
        if kind == PictureFormat::Tikz && String::from_utf8_lossy(&bytes).contains(r"\shannonchar{") {
            warn("note: pdflatex lacks some letters of the labels, and will print their codes");
        }
        Ok(bytes)
    }
}
