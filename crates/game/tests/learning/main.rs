//! The fastest win, annotations, carriers, varied play and puzzles, against minimax.

#[path = "../common/mod.rs"]
mod common;

mod annotations;
mod fastest;
mod play;
mod puzzles;

use std::collections::HashMap;

use common::{random_board, random_claims};
use fastrand::Rng;
use shannon_game::{Board, Claim, Game, Move, Position, Rules, Side};

fn named(name: &str, rules: Rules) -> Position {
    Position::new(Board::named(name).unwrap(), rules).unwrap()
}

fn played(start: Position, moves: &str) -> Game {
    let mut game = Game::new(start);
    moves.split_whitespace().for_each(|name| game.play(game.position().parse_move(name).unwrap()).unwrap());
    game
}

fn legal_moves(position: &Position) -> Vec<Move> {
    let others = [(position.may_pass(), Move::Pass), (position.may_swap(), Move::SwapPieces)];
    position
        .free_items()
        .map(Move::Claim)
        .chain(others.into_iter().filter(|it| it.0).map(|it| it.1))
        .collect()
}

fn play_at_random(rng: &mut Rng, game: &mut Game) {
    game.play(rng.choice(legal_moves(game.position())).unwrap()).unwrap();
}

/// An unfinished position on edges, vertices, sites or Hex, with a bias, a response or neither.
fn random_start(rng: &mut Rng) -> Position {
    loop {
        let vertices = rng.usize(5..9);
        let board = match rng.usize(..8) {
            0 => Board::named(["hex:3", "hex:2x4", "hex:3x2"][rng.usize(..3)]).unwrap(),
            1 => random_board(rng, 11, 20).with_claim(Claim::Vertices),
            2 => {
                let board = random_board(rng, vertices - 1, 10);
                let count = rng.usize(3..6).min(board.vertex_count());
                let sites = rng.choose_multiple(board.vertices(), count);
                board.with_sites(&sites).unwrap()
            }
            3 | 4 => random_board(rng, vertices, 10),
            // On these a win takes longer.
            _ => Board::named(
                ["square:4x2", "square:5x2", "square:3x3", "tri:3x2", "box:3x3", "hex:3x4"][rng.usize(..6)],
            )
            .unwrap(),
        };
        let rules = match rng.usize(..6) {
            0..3 => Ok(Rules::default()),
            3..5 => Rules::default().with_bias(rng.u32(1..=3), rng.u32(1..=3)),
            _ => Rules::default().with_responses(&[rng.u32(1..=2), rng.u32(1..=3)]),
        };
        let position = random_claims(rng, board, rules.unwrap());
        if position.winner().is_none() && position.free_items().count() <= 10 {
            return position;
        }
    }
}

/// The same, up to two moves later.
fn random_game(rng: &mut Rng) -> Game {
    loop {
        let mut game = Game::new(random_start(rng));
        for _ in 0..rng.usize(..3) {
            if game.winner().is_none() {
                play_at_random(rng, &mut game);
            }
        }
        if game.winner().is_none() {
            return game;
        }
    }
}

/// The winner, and the turns that the winner needs.
type Value = (Side, u32);
/// The owners, the mover, the moves left in the turn, and whether a swap is allowed.
type State = (Vec<Option<Side>>, Side, u32, bool);

/// Minimax over every move, in which the winner hurries and the loser delays. It serves the games of one start.
#[derive(Default)]
struct Lengths(HashMap<State, Value>);

impl Lengths {
    fn value(&mut self, game: &mut Game) -> Value {
        let (position, side) = (game.position(), game.position().to_move());
        let owners = position.board().items().map(|item| position.owner(item)).collect();
        let key = (owners, side, position.moves_left(), position.may_swap());
        if let Some(value) = game.winner().map(|winner| (winner, 0)).or(self.0.get(&key).copied()) {
            return value;
        }
        let values = legal_moves(position).into_iter().map(|made| self.after(game, made));
        let merit = |&(winner, turns): &Value| if winner == side { 1000 - turns } else { turns };
        let value = values.max_by_key(merit).unwrap();
        self.0.insert(key, value);
        value
    }

    /// The value of the present position, if this move is made in it.
    fn after(&mut self, game: &mut Game, made: Move) -> Value {
        let side = game.position().to_move();
        game.play(made).unwrap();
        let (winner, turns) = self.value(game);
        let ends_turn = game.winner().is_some() || game.position().to_move() != side;
        game.undo();
        (winner, turns + u32::from(winner == side && ends_turn))
    }

    fn winning_moves(&mut self, game: &mut Game) -> Vec<Move> {
        let (side, moves) = (game.position().to_move(), legal_moves(game.position()));
        moves.into_iter().filter(|&made| self.after(game, made).0 == side).collect()
    }
}
