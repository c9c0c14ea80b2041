"""What the package answers: plain, frozen data."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ._stored import Stored
from ._types import Edge, Move, Node, Side


@dataclass(frozen=True, kw_only=True)
class Answer(Stored):
    """Who wins a position, and why."""

    winner: Side | None
    """The side that wins with best play, or None if that is undecided."""
    outcome: Literal["maker", "first", "breaker"] | None
    """In the (1,1) edge game, the side that wins whoever starts, or "first". In other games, None."""
    method: Literal["finished", "lehman", "theorem", "search"] | None
    move: Move | None
    """A winning move, if the side to move has one and the method names it."""
    turn: tuple[Move, ...] | None = None
    """The moves of a winning turn, as far as they matter. It starts with `move`."""
    turns: int | None = None
    """With `fastest`, the fewest turns of the winner that force the win, unless that is undecided."""
    reason: str
    certificate: str | None = field(repr=False)
    """The proof, if it was asked for and there is a winner."""


@dataclass(frozen=True, kw_only=True)
class Moves(Stored):
    """What the legal moves do for the side to move. Those that are not listed lose."""

    winning: tuple[Move, ...]
    undecided: tuple[Move, ...]


@dataclass(frozen=True, kw_only=True)
class Threshold(Stored):
    """Who wins for one p, as q grows. Any q between the two bounds is undecided."""

    p: int
    maker_up_to: int | None
    """The greatest q at which Maker is known to win, or 0. It is None if she wins at every q."""
    breaker_from: int | None
    """The least q at which Breaker is known to win. It is None if Maker wins at every q."""


@dataclass(frozen=True, kw_only=True)
class Critical(Stored):
    """The free edges without any one of which the outcome of the (1,1) game gets worse for Maker."""

    outcome: Literal["maker", "first", "breaker"]
    """The outcome with all the edges."""
    edges: tuple[Edge, ...]
    summary: str


@dataclass(frozen=True, kw_only=True)
class Reinforcement(Stored):
    """Links with which Maker wins whoever starts, and of which none can be spared."""

    links: tuple[tuple[Node, Node], ...] | None
    """This and the next two are None if the candidates do not suffice."""
    costs: tuple[float, ...] | None
    cost: float | None
    """The sum of the costs."""
    cheapest: bool
    """Whether it is proved that no other links are cheaper."""
    summary: str


@dataclass(frozen=True, kw_only=True)
class Verdict(Stored):
    """What a valid certificate establishes."""

    winner: Side
    assumptions: tuple[str, ...]
    """The lemmas that it takes on trust. A full proof has none."""


@dataclass(frozen=True, kw_only=True)
class Grade(Stored):
    """What one move did to the mover's chances."""

    side: Side
    move: Move
    verdict: Literal["keeps", "blunder", "lost", "undecided"]
    winning: tuple[Move, ...]
    """For a blunder, the moves that would have won."""
    out_of_turn: bool = False
    """Whether it was the other side's turn. The move is graded as if it had not been."""
    refutation: tuple[Move, ...] = ()
    """For a blunder, a winning turn with which the opponent could answer, if one is found."""
    missed_win: tuple[Move, ...] = ()
    """The moves with which the mover could have ended the game in this turn, and no longer can."""
    ignored_threat: tuple[Move, ...] = ()
    """The moves with which the opponent now ends the game in one turn, though that was avoidable."""


@dataclass(frozen=True, kw_only=True)
class Table(Stored):
    """The cells of a sweep. In a notebook it shows as a phase diagram."""

    rows: list[dict[str, Any]]
    """The columns of the CSV, for each cell that has a row. `pandas.DataFrame` takes the list."""
    svg: str = field(repr=False)
    latex: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg
