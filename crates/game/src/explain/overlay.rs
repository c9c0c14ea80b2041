//! What a picture can show besides the position.

use crate::base::keywords;

/// Something drawn over a position. [`Picture::overlays`](crate::Picture::overlays) lists those that apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overlay {
    /// The dual of a lattice, with Breaker's moves as its edges. Bridg-it always shows it.
    Dual,
    /// The name of each item.
    Names,
    /// The number of each move of a game.
    Numbers,
    /// A mark on the last move of a game.
    Last,
    /// The winning moves of the side to move, and those that are undecided.
    Winning,
    /// The free items that are enough for the winner, as a search or Lehman's method has found them.
    Carrier,
    /// The path or the cut that has ended the game.
    Result,
    /// Maker's two trees where she wins by Lehman's method, or her colours by the forest criterion.
    Trees,
    /// Breaker's parts and forests, where he wins by Lehman's method or the forest criterion.
    Forests,
    /// Gross's pairs on Bridg-it, while they hold.
    Pairs,
    /// The attacker's components on a lattice, with their walls, brackets, gates and breaches.
    Brackets,
    /// The [clumps](crate::census) in colour. Maker wins within each, whoever starts.
    Clumps,
    /// The blocks in colour. She wins within each if she starts.
    Blocks,
    /// The [critical](crate::network::Critical) edges.
    Critical,
    /// The [links](crate::network::Reinforcement) that would make the position safe.
    Links,
}

impl Overlay {
    /// Whether it shows more than a board alone has.
    pub fn needs_position(self) -> bool {
        !matches!(self, Overlay::Names | Overlay::Clumps | Overlay::Blocks)
    }
}

keywords!(Overlay, "an overlay", {
    Dual: "dual", Names: "names", Numbers: "numbers", Last: "last", Winning: "winning", Carrier: "carrier",
    Result: "result", Trees: "trees", Forests: "forests", Pairs: "pairs", Brackets: "brackets",
    Clumps: "clumps", Blocks: "blocks", Critical: "critical", Links: "links",
});
