//! A proof that changes little from move to move, for pictures of a game: Lehman's strategy replays the latest
//! moves, and the packing is repaired wherever they spoil it.

use super::{Analysis, Forest, ForestProof, ForestStrategy, WeakSpots};
use crate::model::{Game, Position};

/// A replay may have to repair the packing at each move, so it covers at most this many moves times edges.
const LONGEST_REPLAY: usize = 200_000;

impl ForestProof {
    /// The (1,1) proof of an unfinished edge game, found by following its moves with Lehman's strategy.
    pub fn following(game: &Game) -> ForestProof {
        let (mut earlier, mut spots) = (None::<Analysis>, WeakSpots::default());
        let repair = |position: &Position, spoilt: Option<ForestProof>| {
            earlier.iter_mut().zip(spoilt).for_each(|(analysis, spoilt)| analysis.adopt(&spoilt));
            Some(spots.proof(position, earlier.insert(Analysis::of(position, earlier.as_ref()))))
        };
        replay(game, repair).expect("two forests settle every position")
    }

    /// The same by more forests, if their criterion holds.
    pub fn following_criterion(game: &Game) -> Option<ForestProof> {
        replay(game, |position, _| ForestProof::by_criterion(position))
    }
}

impl Analysis {
    /// Takes the forests of a later position, as a start for the next analysis.
    fn adopt(&mut self, proof: &ForestProof) {
        for (forest, item) in self.packing.forests.iter_mut().zip(&self.packing.minor.items) {
            *forest = proof.list_of(*item).map_or(Forest::NONE, |list| Forest(list as u16));
        }
    }
}

/// `prove` is asked at the start, and wherever no strategy holds. It is given what is left of the last.
fn replay(
    game: &Game,
    mut prove: impl FnMut(&Position, Option<ForestProof>) -> Option<ForestProof>,
) -> Option<ForestProof> {
    let stretch = (LONGEST_REPLAY / game.start().board().edge_count().max(1)).max(1);
    let skipped = game.moves().len() / stretch * stretch;
    let (mut position, mut strategy) = (game.start().clone(), None::<ForestStrategy>);
    let mut moves = game.moves().filter_map(|(side, made)| Some((side, made.item()?))).peekable();
    moves.by_ref().take(skipped).for_each(|(side, item)| _ = position.make_move(side, item));
    loop {
        match moves.peek() {
            Some(&(mover, _)) => position.give_turn_to(mover),
            None => position.set_turn(game.position().turn()),
        }
        let holds = |it: &ForestStrategy| it.owed().len() <= position.moves_now(it.winner()) as usize;
        if !strategy.as_ref().is_some_and(holds) {
            let proof = prove(&position, strategy.as_ref().map(ForestStrategy::proof));
            strategy = proof.map(|proof| ForestStrategy::new(&position, &proof));
        }
        let Some((side, item)) = moves.next() else { return strategy.as_ref().map(ForestStrategy::proof) };
        position.make_move(side, item);
        strategy.take_if(|strategy| !strategy.follow(side, item));
    }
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
                let item = proof.opening.first().copied().filter(|_| rng.u8(..4) > 0).or(any).unwrap();
                let mover = game.position().to_move();
                game.play_as(if rng.u8(..10) == 0 { mover.opponent() } else { mover }, item).unwrap();
            }
        }
    }
}
