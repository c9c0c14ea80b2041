//! Refutations, missed wins and ignored threats.

use fastrand::Rng;
use shannon_game::{Annotation, Game, Grade, Item, Method, Move, Reader, Rules, Side, Solver};

use super::{Lengths, named, play_at_random, played, random_start};

fn annotations(game: &Game) -> Vec<Annotation> {
    Solver::new().annotate(game).map(Result::unwrap).collect()
}

fn ends_game(game: &Game, side: Side, items: &[Item]) -> bool {
    let position =
        items.iter().fold(game.position().clone(), |it, &item| it.with_claimed(side, item).unwrap());
    position.winner() == Some(side) && items.len() <= position.rules().bias(side) as usize
}

#[test]
fn each_note_is_made_just_where_minimax_finds_its_cause() {
    let (mut rng, mut counts) = (Rng::with_seed(1), [0; 3]);
    for _ in 0..400 {
        let (mut whole, mut lengths) = (Game::new(random_start(&mut rng)), Lengths::default());
        while whole.winner().is_none() {
            play_at_random(&mut rng, &mut whole);
        }
        for (index, annotation) in annotations(&whole).into_iter().enumerate() {
            let ((side, made), mut game) = (whole.moves().nth(index).unwrap(), whole.clone());
            game.rewind_to(index).unwrap();
            let (before, after) = (lengths.value(&mut game), lengths.after(&mut game, made));
            let Annotation { grade, refutation, missed_win, ignored_threat, .. } = &annotation;
            let context = format!("{annotation:?} of {made:?} in {:?}", game.position());

            assert_eq!(!missed_win.is_empty(), before == (side, 1) && after != before, "{context}");
            assert!(missed_win.is_empty() || ends_game(&game, side, missed_win), "{context}");
            let doom = (side.opponent(), 1);
            assert_eq!(!ignored_threat.is_empty(), after == doom && before != doom, "{context}");
            game.play(made).unwrap();
            assert!(
                ignored_threat.is_empty() || ends_game(&game, side.opponent(), ignored_threat),
                "{context}"
            );

            let is_blunder = before.0 == side && after.0 != side;
            assert!(
                *grade == Grade::Undecided || matches!(grade, Grade::Blunder(_)) == is_blunder,
                "{context}"
            );
            assert_eq!(!refutation.is_empty(), matches!(grade, Grade::Blunder(_)), "{context}");
            if !refutation.is_empty() {
                let answer = whole.moves().skip(index).position(|(mover, _)| mover != side).unwrap();
                game = whole.clone();
                game.rewind_to(index + answer).unwrap();
                refutation.iter().for_each(|&made| game.play_as(side.opponent(), made).unwrap());
                assert_eq!(lengths.value(&mut game).0, side.opponent(), "{context}");
            }
            let lengths = [refutation.len(), missed_win.len(), ignored_threat.len()];
            counts.iter_mut().zip(lengths).for_each(|(count, length)| *count += length.min(1));
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn annotated_sgf_reads_back_as_the_game_and_has_the_better_moves_as_variations() {
    let game = played(named("hex:3", Rules::default()), "a1 a2 b2 c3 b1 c1 c2 a3 b3");
    let (annotations, mut bytes) = (annotations(&game), Vec::new());
    game.write_annotated(&annotations, &mut bytes).unwrap();
    let reading = Reader::new().read(&bytes[..]).unwrap();
    assert!(reading.game().unwrap().moves().eq(game.moves()));

    let text = String::from_utf8(bytes).unwrap();
    let blunders = annotations.iter().filter(|it| matches!(it.grade, Grade::Blunder(_))).count();
    assert_eq!([text.matches("BM[").count(), blunders], [2, 2], "{text}");
    // The variations come last first.
    let Move::Claim(refutation) = annotations[0].refutation[0] else { panic!() };
    let name = game.start().board().item_name(refutation);
    assert!(text.contains(&format!("Breaker refutes it with {name}]")), "{text}");
    assert!(text.contains(&format!("(;W[{name}]TE[1]C[wins]))\n(;B[")), "{text}");
    assert!(text.contains("misses a win at once with a3]") && text.contains("(;B[a3]TE[1]"), "{text}");
}

#[test]
fn with_no_time_to_search_the_last_moves_still_get_their_true_grades() {
    let (mut rng, mut graded) = (Rng::with_seed(2), 0);
    let hurried = Solver::new().with_method(Method::Search).with_stop(|_| true);
    for _ in 0..20 {
        let mut game = Game::new(named("square:6x4", Rules::default().with_bias(2, 3).unwrap()));
        while game.winner().is_none() {
            play_at_random(&mut rng, &mut game);
        }
        for (quick, full) in hurried.review(&game).zip(Solver::new().review(&game)) {
            let [quick, full] = [quick, full].map(|grade| grade.unwrap().as_str());
            assert!(quick == full || quick == "undecided");
            graded += usize::from(quick == full);
        }
    }
    assert!(graded > 200, "{graded}");
}
