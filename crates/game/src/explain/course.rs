//! The lessons' positions and words.

use super::lesson::{Goal, Lesson, Step};
use super::overlay::Overlay::{Brackets, Forests, Pairs, Trees};
use crate::model::Side::{Breaker, Maker};

/// The record with these lines. Version 4 has every board.
macro_rules! record {
    ($($line:literal),*) => { concat!("shannon-record 4\n", $($line, "\n",)* "end\n") };
}

const WHEEL: &str = r#"shannon-record 1
first breaker
graph
{"multigraph": true, "graph": {"sources": ["s"], "targets": ["t"]},
"nodes": [{"id": "s", "x": -3, "y": 0}, {"id": "a", "x": -1, "y": 2}, {"id": "b", "x": 1.4, "y": 1.8},
{"id": "t", "x": 3, "y": 0}, {"id": "c", "x": 0.2, "y": -2}, {"id": "d", "x": 0, "y": 0}],
"edges": [{"source": "s", "target": "a"}, {"source": "a", "target": "b"}, {"source": "b", "target": "t"},
{"source": "t", "target": "c"}, {"source": "c", "target": "s"}, {"source": "d", "target": "s"},
{"source": "d", "target": "a"}, {"source": "d", "target": "b"}, {"source": "d", "target": "t"},
{"source": "d", "target": "c"}]}
"#;

/// The lessons, in the order in which they are best taken.
pub const LESSONS: [Lesson; 5] = [
    Lesson {
        name: "trees",
        title: "Two trees",
        summary: "How Maker wins, with one edge a turn each",
        steps: &[
            Step {
                record: WHEEL,
                pupil: Breaker,
                overlay: None,
                text: "Maker claims edges to join s to t. Breaker cuts edges to stop her. Here you are Breaker, \
                       and you start. Yet you cannot win.",
                task: None,
            },
            Step {
                record: WHEEL,
                pupil: Breaker,
                overlay: Some(Trees),
                text: "The edges fall into two trees, one solid and one dashed. Each reaches every vertex, and \
                       they share no edge.",
                task: Some(("Cut any edge, and watch the reply.", Goal::Moves(1))),
            },
            Step {
                record: WHEEL,
                pupil: Breaker,
                overlay: Some(Trees),
                text: "A cut splits one tree in two. The other tree is whole, so one of its edges joins the \
                       halves. Maker claims it. It can never be cut, so it now serves both trees.",
                task: Some(("Play a game to its end.", Goal::End)),
            },
            Step {
                record: WHEEL,
                pupil: Maker,
                overlay: Some(Trees),
                text: "Now you are Maker. After each cut, find the two halves of the broken tree, and join them \
                       by an edge of the other.",
                task: Some(("Join s to t.", Goal::Win)),
            },
            Step {
                record: record!("board bridgit:4", "first maker"),
                pupil: Maker,
                overlay: Some(Trees),
                text: "Lehman proved that this is the whole story: Maker wins going second exactly when two such \
                       trees span some vertices that include the terminals. Bridg-it is one edge short of that, \
                       so Maker wins if she starts.",
                task: Some(("Join left to right.", Goal::Win)),
            },
        ],
    },
    Lesson {
        name: "pairs",
        title: "Gross's pairing",
        summary: "Win Bridg-it without thinking",
        steps: &[
            Step {
                record: record!("board bridgit:4", "move maker a1"),
                pupil: Breaker,
                overlay: None,
                text: "In Bridg-it, Maker joins left to right, and Breaker top to bottom. Each bridge blocks the \
                       one that would cross it. Oliver Gross found a win for Maker that needs no thought. She \
                       opens in the corner.",
                task: None,
            },
            Step {
                record: record!("board bridgit:4", "move maker a1"),
                pupil: Breaker,
                overlay: Some(Pairs),
                text: "All the other edges come in pairs. Whichever one Breaker takes, Maker takes its partner.",
                task: Some(("Take any edge, and watch the reply.", Goal::Moves(1))),
            },
            Step {
                record: record!("board bridgit:4", "move maker a1"),
                pupil: Breaker,
                overlay: Some(Pairs),
                text: "So Maker gets an edge of every pair. The pairs are chosen so that every way from top to \
                       bottom needs the corner, or both edges of some pair.",
                task: Some(("Try to get through, until the game ends.", Goal::End)),
            },
            Step {
                record: record!("board bridgit:5", "first maker"),
                pupil: Maker,
                overlay: Some(Pairs),
                text: "Now you are Maker, on the board that was sold in shops. Open in the lower left corner, \
                       then answer each move with its partner. If you have that already, play anywhere.",
                task: Some(("Beat the perfect engine by the pairs.", Goal::WinByStrategy)),
            },
        ],
    },
    Lesson {
        name: "brackets",
        title: "The bracket strategy",
        summary: "Wall Breaker in, with several moves a turn",
        steps: &[
            Step {
                record: record!("board tri:6x4", "first breaker"),
                pupil: Breaker,
                overlay: Some(Brackets),
                text: "Maker crosses this lattice from left to right. To stop her, Breaker needs a path of his \
                       own, from triangle to triangle between the bottom and the top. These are his shores.",
                task: Some((
                    "Cut an edge that lies on neither the bottom line nor the top line.",
                    Goal::Component { is_floating: true, edges: 1 },
                )),
            },
            Step {
                record: record!("board tri:6x4", "first breaker", "move breaker h4", "move maker i5"),
                pupil: Breaker,
                overlay: Some(Brackets),
                text: "Your edge had four ways to grow. Maker has walled off one, so that the other three form a \
                       bracket: a shape from a short table, through which no path gains much height.",
                task: Some((
                    "Grow your component through its bracket.",
                    Goal::Component { is_floating: true, edges: 2 },
                )),
            },
            Step {
                record: record!("board tri:6x4", "first breaker"),
                pupil: Breaker,
                overlay: Some(Brackets),
                text: "A component that touches a shore may keep only gates, which lie close to that shore. With \
                       nothing open but brackets and gates the position is secure, and no single turn can cross \
                       it.",
                task: Some((
                    "Cut an edge that lies on the bottom line or the top line.",
                    Goal::Component { is_floating: false, edges: 1 },
                )),
            },
            Step {
                record: record!("board tri:9x4", "bias 3,3", "first breaker"),
                pupil: Breaker,
                overlay: Some(Brackets),
                text: "Each edge of yours costs Maker at most one in reply. So the strategy also works with q \
                       moves a turn each, on any board of more than q rows, however long.",
                task: Some(("Take three edges.", Goal::Moves(3))),
            },
            Step {
                record: record!("board tri:7x4", "bias 2,2", "first breaker"),
                pupil: Maker,
                overlay: Some(Brackets),
                text: "Now you are Maker, with two moves a turn each. Close every breach first, and spend spare \
                       moves on your crossing.",
                task: Some(("Join left to right, and leave no breach.", Goal::WinByStrategy)),
            },
        ],
    },
    Lesson {
        name: "bias",
        title: "Bias",
        summary: "What changes with several moves a turn",
        steps: &[
            Step {
                record: record!("board bridgit:4", "bias 4,1", "first maker"),
                pupil: Maker,
                overlay: None,
                text: "In a game with bias (p,q), Maker claims p edges a turn and Breaker q. Extra moves never \
                       hurt. Here the bias is (4,1), and four edges are enough to cross.",
                task: Some(("Cross within your first turn.", Goal::WinAtOnce)),
            },
            Step {
                record: record!("board tri:6x4", "first maker"),
                pupil: Breaker,
                overlay: Some(Trees),
                text: "With one move each, Maker wins on this triangular board: it has edges enough for her two \
                       trees. You are Breaker.",
                task: Some(("Make three cuts, and watch the replies.", Goal::Moves(3))),
            },
            Step {
                record: record!("board tri:6x4", "bias 1,2", "first maker"),
                pupil: Breaker,
                overlay: Some(Forests),
                text: "Give Breaker two cuts a turn, and the same board is his. Every way across lies in three \
                       forests. When Maker claims an edge of one, a cut in each of the others keeps them all \
                       broken.",
                task: Some(("Win, and keep the forests broken.", Goal::WinByStrategy)),
            },
            Step {
                record: record!("board honeycomb:6x4", "bias 2,1", "first breaker"),
                pupil: Maker,
                overlay: Some(Trees),
                text: "Maker gains from bias too. Her edges have three colours here, and any two colours hold the \
                       terminals together. Two moves a turn are enough to keep that so.",
                task: Some(("Join left to right.", Goal::Win)),
            },
            Step {
                record: record!("board tri:6x4", "bias 2,2", "first maker"),
                pupil: Maker,
                overlay: None,
                text: "So for each p there is a threshold: the least q at which Breaker wins. On this board it is \
                       2 for p = 1. For p = 2, try q = 2 yourself.",
                task: Some(("Join left to right.", Goal::Win)),
            },
        ],
    },
    Lesson {
        name: "percolation",
        title: "Percolation",
        summary: "Enclose the origin on a board without end",
        steps: &[
            Step {
                record: record!("board percolation:square", "bias 1,4", "first breaker"),
                pupil: Breaker,
                overlay: None,
                text: "This board has no end: drag it to see more. Breaker wins by enclosing the origin, which is \
                       the blue square. Maker wins if that never happens. You are Breaker, with four moves a \
                       turn.",
                task: Some(("Enclose the origin within your first turn.", Goal::WinAtOnce)),
            },
            Step {
                record: record!("board percolation:square", "bias 1,3", "first maker"),
                pupil: Breaker,
                overlay: None,
                text: "Maker's cluster is what her edges join to the origin. An edge that leaves it is open, and \
                       drawn in green. A move of hers adds at most two open edges. With three moves a turn, you \
                       take them faster.",
                task: Some(("Win by taking only open edges.", Goal::WinByOpenEdges)),
            },
            Step {
                record: record!("board percolation:square", "first maker"),
                pupil: Breaker,
                overlay: None,
                text: "With one move each, Breaker cannot win. Each vertex owns a pair of edges, to its right \
                       and above it. When you cut one, Maker takes the other. So from any vertex she can \
                       go on, right or up, for ever.",
                task: Some(("Make five cuts, and watch the replies.", Goal::Moves(5))),
            },
            Step {
                record: record!("board percolation:square", "first breaker"),
                pupil: Maker,
                overlay: None,
                text: "Now you are Maker. If Breaker cuts a horizontal edge, take the edge above its left end. If \
                       he cuts a vertical one, take the edge to the right of its lower end. If you have that \
                       already, play anywhere.",
                task: Some(("Keep to that rule for six moves.", Goal::Hold(6))),
            },
            Step {
                record: record!("board percolation:tri", "bias 1,2", "first maker"),
                pupil: Maker,
                overlay: None,
                text: "On the square lattice, two moves against one are enough for Breaker. On this triangular \
                       lattice he wins with three against one, and loses with one. Who wins with two against one \
                       is an open problem.",
                task: None,
            },
        ],
    },
];
