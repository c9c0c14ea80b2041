//! A game on an infinite board, which the library and the referee of the tests both follow.

use shannon_game::{Game, Player, Side};

use crate::lattice::{Edge, Referee, name, parse};
use crate::position;

#[derive(Clone)]
pub struct Arena {
    pub game: Game,
    pub referee: Referee,
    pub engine: Player,
}

impl Arena {
    pub fn new(board: &str, bias: (u32, u32), first: Side) -> Arena {
        Arena {
            game: Game::new(position(board, bias, first)),
            referee: Referee::of(board),
            engine: Player::new(),
        }
    }

    pub fn to_move(&self) -> Option<Side> {
        self.game.winner().is_none().then(|| self.game.position().to_move())
    }

    pub fn play(&mut self, edge: Edge) {
        self.referee.claim(self.game.position().to_move(), edge);
        self.game.play(self.game.position().item(&name(edge)).unwrap()).unwrap();
    }

    /// Has the engine play out the present turn, with moves that it has proved.
    pub fn engine_turn(&mut self) {
        let side = self.game.position().to_move();
        while self.to_move() == Some(side) {
            let made = self.engine.choose(&self.game, side).unwrap();
            assert!(self.engine.is_proved());
            let name = self.game.position().board().item_name(made).to_string();
            self.play(parse(&name));
        }
    }

    /// Checks that the referee and both of the library's ways to tell the winner agree.
    pub fn check_winner(&self) {
        assert_eq!([self.game.winner(), self.game.position().winner()], [self.referee.winner(); 2]);
    }
}
