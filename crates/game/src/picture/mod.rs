//! Pictures of positions, as SVG, as TikZ and as text.
//!
//! A `chart` says where a board's parts lie, and `explain` what the overlays have to show. `paint` makes one
//! `scene` of the two, which `write` turns into each format.

mod chart;
mod diagram;
pub(crate) mod geometry;
mod paint;
pub(crate) mod scene;
mod screen;
mod stop;
pub(crate) mod write;

use std::sync::OnceLock;

pub use diagram::Diagram;
pub use screen::{Caption, Screen};

use crate::base::{Error, Result, bail, error, keywords};
use crate::explain::{Explainer, Facts, Overlay};
use crate::model::{Board, Brackets, Game, Item, Position, Side};
use crate::network::{Link, Reinforcement};
use crate::solve::{Moves, Solver};
use chart::Chart;
use geometry::Frame;
use paint::Painter;
use scene::Scene;
use stop::Stop;

/// How many coordinates of an infinite board a picture shows at most, each way.
const VIEW: [i32; 2] = [48, 30];

/// A format of pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PictureFormat {
    /// See [`Picture::svg`].
    #[default]
    Svg,
    /// The SVG as pixels, which the crate `shannon-app` makes.
    Png,
    /// See [`Picture::tikz`].
    Tikz,
}

keywords!(PictureFormat, "a kind of picture", { Svg: "svg", Png: "png", Tikz: "tex" | "tikz" });

/// A figure of a position, of a board or of a table of brackets. It reads in greyscale too. Of an infinite board
/// it shows all that is claimed, or if that is too much, what lies around the last move.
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
    moves: OnceLock<Moves>,
    carrier: OnceLock<Option<(Side, Vec<Item>)>>,
    candidates: Option<&'a [Link]>,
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

    /// A picture of a board alone, which needs no terminals. It takes the overlays that [need no position](Overlay::needs_position).
    pub fn of_board(board: &'a Board) -> Self {
        Picture::of(Subject::Board(board))
    }

    /// A figure with a panel for each bracket of a family, and one for the gates of each shore.
    pub fn of_brackets(brackets: &'a Brackets) -> Self {
        Picture::of(Subject::Brackets(brackets))
    }

    fn of(subject: Subject<'a>) -> Self {
        let (overlays, solver, moves, carrier, candidates, side, seed) = Default::default();
        Picture { subject, overlays, solver, moves, carrier, candidates, side, seed, stop: Stop::NEVER }
    }

    /// Adds an overlay. If it does not apply, drawing is an error that says why.
    pub fn with_overlay(mut self, overlay: Overlay) -> Self {
        self.overlays.push(overlay);
        self
    }

    /// Sets the solver for [`Overlay::Winning`] and [`Overlay::Carrier`]. No other overlay searches.
    pub fn with_solver(self, solver: Solver) -> Self {
        Picture { solver, moves: OnceLock::new(), carrier: OnceLock::new(), ..self }
    }

    /// Has [`Overlay::Links`] choose among these, and not among all pairs of vertices.
    pub fn with_candidates(self, candidates: &'a [Link]) -> Self {
        Picture { candidates: Some(candidates), ..self }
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
        if let Subject::Board(board) = self.subject {
            return Overlay::ALL
                .iter()
                .copied()
                .filter(|&overlay| Facts::fits_board(board, overlay))
                .collect();
        }
        let Ok(explainer) = self.explainer() else { return Vec::new() };
        Overlay::ALL.iter().copied().filter(|&overlay| explainer.offers(overlay)).collect()
    }

    /// The moves that [`Overlay::Winning`] has shown, once the picture is drawn with it.
    pub fn moves(&self) -> Option<&Moves> {
        self.moves.get()
    }

    /// The items that [`Overlay::Carrier`] has shown, once the picture is drawn with it, unless none were found.
    pub fn carrier(&self) -> Option<&[Item]> {
        Some(&self.carrier.get()?.as_ref()?.1)
    }

    /// Where the picture has each vertex, with y growing upward.
    pub fn places(&self) -> Result<Vec<[f64; 2]>> {
        let board = self.board()?;
        board.check_finite("a list of places")?;
        let chart = Chart::new(board, self.seed, false, self.stop)?;
        Ok(chart.places.iter().map(|place| [place.x, -place.y]).collect())
    }

    /// The picture as SVG, with no styles, scripts or ids, so that a page can hold several.
    pub fn svg(&self) -> Result<String> {
        Ok(write::svg(&self.scene()?))
    }

    /// The picture as TikZ. The text compiles alone with pdflatex, and a document can `\input` it as it is.
    pub fn tikz(&self) -> Result<String> {
        write::tikz(&self.scene()?)
    }

    fn explainer(&self) -> Result<Explainer<'_>> {
        match self.subject {
            Subject::Position(position) => Ok(Explainer::new(position, None, self.side)),
            Subject::Game(game) => Ok(Explainer::new(game.position(), Some(game), self.side)),
            Subject::Board(_) => Err(error!(Inapplicable, "a board alone has no strategies")),
            Subject::Brackets(_) => Err(table_has_no_overlays()),
        }
    }

    /// The board, if it can be drawn.
    fn board(&self) -> Result<&Board> {
        let board = match self.subject {
            Subject::Board(board) => board.check_finite("a picture without a position").map(|()| board)?,
            Subject::Position(position) => position.board(),
            Subject::Game(game) => game.position().board(),
            Subject::Brackets(_) => return Err(table_has_no_overlays()),
        };
        if board.vertex_count() == 0 && !board.is_infinite() {
            bail!(Inapplicable, "there is nothing to draw: the graph has no vertices");
        }
        check_size(board.edge_count(), "edges")?;
        check_size(board.vertex_count(), "vertices")?;
        Ok(board)
    }

    fn scene(&self) -> Result<Scene> {
        if let (Subject::Brackets(brackets), []) = (self.subject, &self.overlays[..]) {
            return paint::table(brackets);
        }
        self.paint(None, |painter, _| painter.scene())
    }

    /// Gives `paint` all that the picture needs, and the facts of the whole board. Of an infinite board it shows what
    /// lies in the `window`, if there is one.
    fn paint<T>(&self, window: Option<Frame>, paint: impl FnOnce(Painter, &Facts) -> T) -> Result<T> {
        let (mut board, explainer) = (self.board()?, self.explainer().ok());
        let mut position = explainer.as_ref().map(|explainer| explainer.position);
        let mut facts = explainer
            .map_or_else(|| Facts::of_board(board, &self.overlays), |it| it.facts(&self.overlays))?;
        let title = &paint::title(board, position);
        let view = position.and_then(|position| match window {
            Some(window) => position.view_between(chart::points_at(board, window)?),
            None => position.view(self.last_item(), VIEW),
        });
        let seen = view.as_ref().map(|view| facts.clone().within(board, view.board()));
        if let Some(view) = &view {
            (board, position) = (view.board(), Some(view));
        }
        let chart = &Chart::new(board, self.seed, facts.has_dual, self.stop)?;
        self.stop.check()?;
        // The search comes last, after whatever could be refused.
        if let Some(position) = position.filter(|_| self.overlays.contains(&Overlay::Carrier)) {
            facts.carrier = self.carrier.get().cloned().map_or_else(|| self.solver.carrier(position), Ok)?;
            self.carrier.get_or_init(|| facts.carrier.clone());
        }
        if let Some(position) = position.filter(|_| self.overlays.contains(&Overlay::Winning)) {
            facts.moves =
                self.moves().map_or_else(|| self.solver.moves(position), |moves| Ok(moves.clone()))?;
            self.moves.get_or_init(|| facts.moves.clone());
        }
        if let Some(position) = position.filter(|_| self.overlays.contains(&Overlay::Links)) {
            facts.reinforcement = Some(match self.candidates {
                Some(candidates) => Reinforcement::from_candidates(position, candidates.into())?,
                None => Reinforcement::of(position)?,
            });
        }
        Ok(paint(
            Painter {
                title,
                board,
                position,
                chart,
                facts: seen.as_ref().unwrap_or(&facts),
                has_captions: true,
            },
            &facts,
        ))
    }

    fn last_item(&self) -> Option<Item> {
        if let Subject::Game(game) = self.subject { game.last_item() } else { None }
    }
}

fn table_has_no_overlays() -> Error {
    error!(Inapplicable, "a table of brackets takes no overlays")
}

fn check_size(count: usize, what: &str) -> Result<()> {
    if count <= Picture::MAX_SIZE {
        return Ok(());
    }
    Err(error!(TooLarge, "too large to draw: it has {count} {what}, and the limit is {}", Picture::MAX_SIZE))
}
