//! A proof that changes little from move to move, for pictures of a game: Lehman's strategy replays the latest
//! moves, and the packing is repaired wherever they spoil it.

use super::{Analysis, ForestProof, TwoForests};
use crate::model::{Game, Position, Side};

/// A replay may have to repair the packing at each move, so it covers at most this many moves times edges.
const LONGEST_REPLAY: usize = 200_000;

impl ForestProof {
    /// The (1,1) proof of an unfinished edge game, found by following its moves with Lehman's strategy.
    pub fn following(game: &Game) -> ForestProof {
        let stretch = (LONGEST_REPLAY / game.start().board().edge_count().max(1)).max(1);
        let skipped = game.moves().len() / stretch * stretch;
        let mut position = game.start().clone();
        for (side, item) in game.moves().take(skipped) {
            position.make_move(side, item);
        }
        let last_mover = game.position().to_move();
        let mut movers = game.moves().skip(skipped).map(|(side, _)| side);
        let mut analysis = Analysis::of(&position, None);
        let mut forests = TwoForests::new(&position, &analysis.proof(movers.next().unwrap_or(last_mover)));
        for (side, item) in game.moves().skip(skipped).filter_map(|(side, made)| Some((side, made.item()?))) {
            position.make_move(side, item);
            let mover = movers.next().unwrap_or(last_mover);
            if !(forests.follow(side, item) && forests.holds(mover)) {
                forests = repaired(&forests, &mut analysis, &position, mover);
            }
        }
        forests.proof(last_mover).expect("the forests hold, or were just repaired")
    }
}

/// New forests that start from the spoilt ones. `analysis` is that of some earlier position.
fn repaired(spoilt: &TwoForests, analysis: &mut Analysis, position: &Position, mover: Side) -> TwoForests {
    for (forest, &item) in analysis.packing.iter_mut().zip(&analysis.minor.items) {
        *forest = spoilt.packing[item.index()];
    }
    *analysis = Analysis::of(position, Some(analysis));
    TwoForests::new(position, &analysis.proof(mover))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Board, Rules};

    #[test]
    fn the_checker_accepts_the_proof_after_every_move() {
        let mut rng = fastrand::Rng::with_seed(7);
        for name in ["bridgit:4", "square:6x3", "tri:5x3", "honeycomb:4x3"].repeat(10) {
            let mut game = Game::new(Position::new(Board::named(name).unwrap(), Rules::default()).unwrap());
            while game.winner().is_none() {
                let (proof, mut certificate) = (ForestProof::following(&game), Vec::new());
                proof.write(game.start().board(), &mut certificate).unwrap();
                assert_eq!(game.position().verify(certificate.as_slice()).unwrap().winner(), proof.winner);

                // Some moves keep to the strategy, some stray, and some are out of turn.
                let any = rng.choice(game.position().free_items().collect::<Vec<_>>());
                let item = proof.opening.filter(|_| rng.u8(..4) > 0).or(any).unwrap();
                let mover = game.position().to_move();
                game.play_as(if rng.u8(..10) == 0 { mover.opponent() } else { mover }, item).unwrap();
            }
        }
    }
}
