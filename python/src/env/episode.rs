//! One episode: its start, and the steps of the agent with the opponent's answers.

use fastrand::Rng;
use shannon_game::{Game, Grade, Move, Position};

use super::arena::Arena;
use super::opponent::Opponent;
use crate::background::Call;
use crate::error::Result;
use crate::player::Engine;

/// All that an episode needs besides its arena and its game.
pub struct Episode {
    pub seed: u64,
    /// How many moves were made before the agent and the opponent took over.
    pub opening: usize,
    /// This can be rebuilt from the rest.
    opponent: Option<Box<Opponent>>,
}

/// What an episode's seed is split into.
#[derive(Clone, Copy)]
enum Stream {
    NextEpisode,
    Opponent,
    Start,
}

fn split(seed: u64, stream: Stream) -> u64 {
    let mut rng = Rng::with_seed(seed);
    (0..=stream as usize).fold(seed, |_, _| rng.u64(..))
}

impl Episode {
    pub fn new(seed: u64, opening: usize) -> Episode {
        Episode { seed, opening, opponent: None }
    }

    /// Starts any game of the arena anew. The agent is then to move, unless the opponent has won at once.
    pub fn begin(arena: &Arena, game: &mut Game, seed: u64, call: &Call) -> Result<Episode> {
        let fate = |position: &Position| {
            Ok((arena.agent(position), arena.solver.started(call).solve(position)?.winner()))
        };
        let mut rng = Rng::with_seed(split(seed, Stream::Start));
        arena.starts.draw(game, &mut rng, call, fate)?;
        let mut episode = Episode::new(seed, game.moves().len());
        episode.answer(arena, game, call)?;
        Ok(episode)
    }

    pub fn next_seed(&self) -> u64 {
        split(self.seed, Stream::NextEpisode)
    }

    /// A copy for work that may be called off. It takes the opponent along.
    pub fn fork(&mut self) -> Episode {
        Episode { opponent: self.opponent.take(), ..*self }
    }

    /// Makes the agent's move and the opponent's answer, unless the game is over. Returns the grade, if one is wanted.
    pub fn step(&mut self, arena: &Arena, game: &mut Game, made: Move, call: &Call) -> Result<Option<Grade>> {
        if let Some(winner) = game.winner() {
            let grade = if winner == arena.agent(game.position()) { Grade::Keeps } else { Grade::Lost };
            return Ok(arena.is_graded.then_some(grade));
        }
        let grade = arena.is_graded.then(|| arena.grade(game.position(), made, call)).transpose()?;
        game.play(made)?;
        self.answer(arena, game, call)?;
        Ok(grade)
    }

    fn answer(&mut self, arena: &Arena, game: &mut Game, call: &Call) -> Result<()> {
        while let Some(style) = arena.opponent_to_move(game).filter(|_| !call.is_off()) {
            let mut opponent = match self.opponent.take().filter(|opponent| opponent.can_follow(game)) {
                Some(opponent) => opponent,
                None => {
                    self.opening = self.opening.min(game.moves().len());
                    let engine = Engine::new(style, split(self.seed, Stream::Opponent));
                    Opponent::new(engine, game, self.opening)?.into()
                }
            };
            game.play(opponent.choose(game, call)?)?;
            // Its searches may hold much memory.
            self.opponent = game.winner().is_none().then_some(opponent);
        }
        Ok(())
    }
}
