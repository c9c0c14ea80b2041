//! Positions for the eye.
//!
//! A `chart` says where a board's parts lie, and `facts` what the overlays have to show. `paint` makes one
//! `scene` of the two, which `write` turns into SVG or TikZ.

mod chart;
mod diagram;
mod facts;
mod finish;
mod geometry;
mod overlay;
mod paint;
mod scene;
mod stop;
mod write;

pub use diagram::Diagram;
pub use overlay::Overlay;

use crate::base::{ErrorKind, Result};
use crate::methods::theorems::brackets::Brackets;
use crate::model::{Board, Game, Item, Position, Side};
use crate::play::Player;
use crate::solve::{Moves, Solver};
use chart::Chart;
use facts::{Facts, Inquiry};
use scene::Scene;
use stop::Stop;

/// A figure of a position, of a board or of a table of brackets. It reads in greyscale too.
///
/// ```
/// use shannon_game::{Board, Game, Overlay, Picture, Position, Rules};
///
/// let mut game = Game::new(Position::new(Board::named("bridgit:4")?, Rules::default())?);
/// game.play(game.position().item("a1")?)?;
/// let picture = Picture::of_game(&game).with_overlay(Overlay::Trees).with_overlay(Overlay::Numbers);
/// assert!(picture.svg()?.contains(r#"data-item="a1""#));
/// assert!(picture.tikz()?.contains(r"\begin{tikzpicture}"));
/// # Ok::<(), shannon_game::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    subject: Subject<'a>,
    overlays: Vec<Overlay>,
    solver: Solver,
    moves: Option<&'a Moves>,
    player: Option<&'a Player>,
    side: Option<Side>,
    seed: Option<u64>,
    stop: Stop<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Subject<'a> {
    Board(&'a Board),
    Position(&'a Position),
    Game(&'a Game),
    Brackets(&'a Brackets),
}

impl<'a> Picture<'a> {
    /// The most edges, and the most vertices, that a picture may have.
    pub const MAX_SIZE: usize = 100_000;

    /// A picture of a position.
    pub fn new(position: &'a Position) -> Self {
        Picture::of(Subject::Position(position))
    }

    /// A picture of the position that a game has reached. Its moves can be numbered, and its trees and
    /// forests change only as far as each move makes them.
    pub fn of_game(game: &'a Game) -> Self {
        Picture::of(Subject::Game(game))
    }

    /// A picture of a board alone, which needs no terminals. Its only overlay is [`Overlay::Names`].
    pub fn of_board(board: &'a Board) -> Self {
        Picture::of(Subject::Board(board))
    }

    /// A figure with a panel for each bracket of a family, and one for the gates of each shore.
    pub fn of_brackets(brackets: &'a Brackets) -> Self {
        Picture::of(Subject::Brackets(brackets))
    }

    fn of(subject: Subject<'a>) -> Self {
        let (overlays, solver) = (Vec::new(), Solver::new());
        Picture {
            subject,
            overlays,
            solver,
            moves: None,
            player: None,
            side: None,
            seed: None,
            stop: Stop::NEVER,
        }
    }

    /// Adds an overlay. If it does not apply, drawing is an error that says why.
    pub fn with_overlay(mut self, overlay: Overlay) -> Self {
        self.overlays.push(overlay);
        self
    }

    /// Sets the solver that finds the moves of [`Overlay::Winning`]. No other overlay searches.
    pub fn with_solver(self, solver: Solver) -> Self {
        Picture { solver, ..self }
    }

    /// Gives [`Overlay::Winning`] what [`Solver::moves`] has found for this position, to save a search.
    pub fn with_moves(self, moves: &'a Moves) -> Self {
        Picture { moves: Some(moves), ..self }
    }

    /// Shows the very trees or forests that a player of this game is keeping, if it keeps any.
    pub fn with_player(self, player: &'a Player) -> Self {
        Picture { player: Some(player), ..self }
    }

    /// Says whose brackets or pairs to show. By default they are those of the side that wins by them.
    pub fn with_side(self, side: Side) -> Self {
        Picture { side: Some(side), ..self }
    }

    /// Lays out a graph afresh from this seed, whatever coordinates it has. Named boards keep their shape.
    pub fn with_seed(self, seed: u64) -> Self {
        Picture { seed: Some(seed), ..self }
    }

    /// Has drawing call `should_stop` now and then, and end with an error once that returns true. Laying out a
    /// large graph takes seconds. A search is stopped by its solver: see [`Solver::with_stop`].
    pub fn with_stop(self, should_stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Picture { stop: Stop(should_stop), ..self }
    }

    /// The overlays that apply. This takes near-linear time.
    pub fn overlays(&self) -> Vec<Overlay> {
        if let Subject::Board(_) = self.subject {
            return vec![Overlay::Names];
        }
        let Ok(inquiry) = self.inquiry() else { return Vec::new() };
        Overlay::ALL.iter().copied().filter(|&overlay| inquiry.offers(overlay)).collect()
    }

    /// The side whose strategy an overlay shows, if it applies and shows one.
    pub fn side(&self, overlay: Overlay) -> Option<Side> {
        self.inquiry().ok()?.side(overlay)
    }

    /// The moves that the strategy behind an overlay must make in this turn, which the picture rings.
    /// There are none if it is the other side's turn, or if any move will do.
    pub fn owed(&self, overlay: Overlay) -> Result<Vec<Item>> {
        self.inquiry()?.owed(overlay)
    }

    /// The picture as SVG, with no styles, scripts or ids, so that a page can hold several.
    pub fn svg(&self) -> Result<String> {
        Ok(write::svg(&self.scene()?))
    }

    /// The picture as TikZ. The text compiles alone with pdflatex, and a document can `\input` it as it is.
    pub fn tikz(&self) -> Result<String> {
        write::tikz(&self.scene()?)
    }

    fn inquiry(&self) -> Result<Inquiry<'_>> {
        match self.subject {
            Subject::Position(position) => Ok(Inquiry::new(self, position, None)),
            Subject::Game(game) => Ok(Inquiry::new(self, game.position(), Some(game))),
            Subject::Board(_) => Err(ErrorKind::Inapplicable.because("a board alone has no strategies")),
            Subject::Brackets(_) => {
                Err(ErrorKind::Inapplicable.because("a table of brackets takes no overlays"))
            }
        }
    }

    fn scene(&self) -> Result<Scene> {
        let (board, inquiry) = match self.subject {
            Subject::Brackets(brackets) if self.overlays.is_empty() => return paint::table(brackets),
            Subject::Board(board) => (board, None),
            _ => self.inquiry().map(|inquiry| (inquiry.position.board(), Some(inquiry)))?,
        };
        if board.vertex_count() == 0 {
            return Err(
                ErrorKind::Inapplicable.because("there is nothing to draw: the graph has no vertices")
            );
        }
        check_size(board.edge_count(), "edges")?;
        check_size(board.vertex_count(), "vertices")?;
        let facts = match &inquiry {
            Some(inquiry) => inquiry.facts(&self.overlays)?,
            None => Facts::of_board(&self.overlays)?,
        };
        let chart = Chart::new(board, self.seed, facts.has_dual, self.stop)?;
        self.stop.check()?;
        Ok(paint::board(board, inquiry.map(|inquiry| inquiry.position), &chart, &facts))
    }
}

fn check_size(count: usize, what: &str) -> Result<()> {
    if count <= Picture::MAX_SIZE {
        return Ok(());
    }
    Err(ErrorKind::TooLarge
        .because(format!("too large to draw: it has {count} {what}, and the limit is {}", Picture::MAX_SIZE)))
}
