"""What all the episodes of an environment share."""

from dataclasses import asdict, dataclass
from typing import Any, get_args

from gymnasium import spaces

from . import _limits, _native
from ._encoding import Array, Graph, Observation, planes_space, rows_space
from ._errors import ShannonError
from ._player import Player
from ._position import Position
from ._stored import Stored
from ._types import Layout, Side


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keywords that every environment takes.

    Attributes:
        opponent: A side for the engine to play.
        slip_rate: The share of the opponent's moves that are random. At 0 it is the perfect player.
        vary: Has the opponent choose at random among its winning moves, and among some defences.
        observation: "rows", "planes" or "graph".
        random_moves: How many random moves start each episode: a number, or a range to draw it from.
        winnable: Allows only starts that the agent is known to win. In self-play that is the side to move.
        grade: Whether to put the verdict on each agent's move into its `info`.
        time_limit, node_limit: For games that need search, the limits for a move of the opponent, and for
            a grade. By default a fixed number of positions, about a second's worth.
    """

    opponent: Side | None = None
    slip_rate: float = 0.0
    vary: bool = False
    observation: Layout = "rows"
    random_moves: int | range = 0
    winnable: bool = False
    grade: bool = False
    time_limit: float | None = None
    node_limit: int | None = None


class Arena(Stored):
    """A start and the options, with the actions and observations that follow from them. It never changes."""

    def __init__(self, start: Position, options: Options) -> None:
        _check(start, options)
        self.start, self.options = start, options
        self.opponent = None if options.opponent is None else _native.side(options.opponent)
        limits: dict[str, Any] = {"time_limit": options.time_limit, "node_limit": options.node_limit}
        player = Player(seed=0, slip_rate=options.slip_rate, vary=options.vary, **limits)
        self.native = _native.Arena(
            start._game,
            options.observation == "planes",
            None if self.opponent is None else (self.opponent, player._player),
            _limits.short_solver(**limits),
            bool(options.grade),
            _limits.range_ends("random_moves", options.random_moves, least=0),
            bool(options.winnable),
        )
        actions = start._game.actions()
        self.moves, self.items = start._board.moves(actions), [at for at in actions if at < _native.PASS]
        self._most_moves = min(max(start.bias), len(actions))
        self._graph = Graph(start, self.items, self._most_moves) if options.observation == "graph" else None

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.moves))

    def observation_space(self) -> spaces.Space[Any]:
        if self._graph:
            return self._graph.space()
        space = planes_space if self.options.observation == "planes" else rows_space
        return space(self.native.shape(), self._most_moves)

    def encoded(self, array: Array) -> Observation:
        """The observation for an array that the library wrote."""
        return self._graph.of(array) if self._graph else array

    def __deepcopy__(self, memo: object) -> "Arena":
        return self

    def _store(self) -> dict[str, Any]:
        return {"start": self.start, "options": asdict(self.options)}

    def _restore(self, state: dict[str, Any]) -> None:
        Arena.__init__(self, state["start"], Options(**state["options"]))


def _check(start: Position, options: Options) -> None:
    if start.winner:
        raise ShannonError(f"the game is over: {start.winner.title()} has won")
    if start._game.response() or start._game.is_secure():
        raise ShannonError("the environment does not play response games or the secure game")
    if start._board.native.is_infinite():
        raise ShannonError("the environment needs a finite board, such as a ball")
    if options.observation not in get_args(Layout):
        raise ShannonError(f"observation: write 'rows', 'planes' or 'graph', not {options.observation!r}")
