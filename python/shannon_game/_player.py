"""The engine."""

import random
from typing import Any, Literal

from . import _limits, _native
from ._errors import ShannonError
from ._game import Game
from ._position import Position
from ._stored import Stored
from ._types import Move, Strategy

# Earlier pickles lack these.
DEFAULTS = {"level": "perfect", "vary": False, "node_limit": None}


class Player(Stored):
    """Chooses moves for either side. A copy or a pickle keeps its settings, and starts again from its seed.

    From a won (1,1) edge game, a position that a crossing theorem holds, or one that it can search to the
    end, it never loses. In a lost position it resists, and takes the first chance that it gets.

    Args:
        strategy: "auto", "lehman", "pairing", "brackets", "search" or "random".
        seed: Seeds its random moves. By default it is drawn from the module `random`.
        slip_rate: The share of its moves, from 0 to 1, that it plays at random.
        level: "easy", "medium", "hard" or "perfect". Lower levels slip, or in Hex look less far ahead.
        vary: Has it choose at random among the winning moves, and in a lost game among some that resist.
        time_limit: The seconds that it may search for one move, on all cores. By default it searches a fixed
            number of positions, about a second's worth, so that equal seeds give equal games.
        node_limit: The positions that it may search for one move, on one core.
    """

    def __init__(
        self,
        strategy: Strategy = "auto",
        *,
        seed: int | None = None,
        slip_rate: float = 0.0,
        level: Literal["easy", "medium", "hard", "perfect"] = "perfect",
        vary: bool = False,
        time_limit: float | None = None,
        node_limit: int | None = None,
    ) -> None:
        if not 0 <= slip_rate <= 1:
            raise ShannonError(f"slip_rate: write a share from 0 to 1, not {slip_rate!r}")
        seed = random.getrandbits(64) if seed is None else int(seed) % 2**64
        style = {
            "strategy": strategy,
            "seed": seed,
            "slip_rate": slip_rate,
            "level": level,
            "vary": bool(vary),
        }
        self._restore({**style, "time_limit": time_limit, "node_limit": node_limit})

    def choose(self, game: Game | Position) -> Move:
        """A move for the side to move, which the caller then plays."""
        if not isinstance(game, Game | Position):
            raise TypeError(f"a player chooses in a Game or a Position, not in a {type(game).__name__}")
        index, self._is_proved = self._player.choose(game._game)
        return game._board.move(index)

    @property
    def is_proved(self) -> bool:
        """Whether its last move is proved to be no mistake. A random move is not, nor a stopped search's."""
        return self._is_proved

    def __repr__(self) -> str:
        return f"Player({', '.join(f'{name}={value!r}' for name, value in self._settings.items())})"

    def _store(self) -> dict[str, Any]:
        return self._settings

    def _restore(self, state: dict[str, Any]) -> None:
        state = {**DEFAULTS, **state}
        solver = _limits.short_solver(state["time_limit"], state["node_limit"])
        self._player = _native.Player(
            state["strategy"], state["seed"], state["slip_rate"], state["level"], state["vary"], solver
        )
        self._settings, self._is_proved = state, False
