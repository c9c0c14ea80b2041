//! A reviewed game as SGF: a comment on each move, and the better moves as variations.

use std::io::{self, Write};

use super::dialect::Dialect;
use super::write::{nodes, write_root};
use crate::explain;
use crate::model::{Game, Move, Side};
use crate::solve::{Annotation, Grade};

/// The property that tells such a file from other games.
pub(crate) const REVIEW_MARK: &str = "AN[shannon review]";

pub(crate) fn write_annotated(
    game: &Game,
    annotations: &[Annotation],
    mut out: impl Write,
) -> io::Result<()> {
    let node = |side: Side, made: Move| nodes(game, [(side, made)].into_iter(), Dialect::Own);
    write_root(game, &mut out)?;
    write!(out, "{REVIEW_MARK}")?;
    // A variation follows all the rest of the main line, so the last one comes first.
    let (mut annotations, mut variations, mut refutation) = (annotations.iter(), Vec::new(), None);
    for (side, made) in game.history() {
        let annotation = if made == Move::Pass { None } else { annotations.next() };
        let refuting = refutation.take_if(|&mut (refuter, _)| refuter == side).map(|(_, other)| other);
        let winning = annotation.and_then(|annotation| match &annotation.grade {
            Grade::Blunder(winning) => winning.first().copied(),
            _ => None,
        });
        let finishing = annotation.and_then(|it| it.missed_win.first().copied().map(Move::Claim));
        if let Some(other) = finishing.or(refuting).or(winning).filter(|&other| other != made) {
            variations.push(node(side, other));
            write!(out, "\n(")?;
        }
        write!(out, "{}", node(side, made))?;
        refutation =
            annotation.and_then(|it| Some((side.opponent(), *it.refutation.first()?))).or(refutation);
        if let Some(annotation) = annotation {
            let mark = if matches!(annotation.grade, Grade::Blunder(_)) { "BM[2]" } else { "" };
            write!(out, "{mark}C[{}]", explain::annotation(game.start().board(), side, annotation))?;
        }
    }
    variations.iter().rev().try_for_each(|node| write!(out, ")\n({}TE[1]C[wins])", node.trim_start()))?;
    writeln!(out, ")")
}
