"""What the environments have in common."""

import operator
import secrets
from typing import Any

import numpy as np

from . import _native
from ._arena import Arena, Options
from ._encoding import Array
from ._errors import ShannonError
from ._game import Game
from ._position import Position, as_position
from ._stored import Stored
from ._types import BoardLike, Move, RenderMode, Side

RENDER_MODES = ["ansi", "human"]


def seed_of(seed: int | None) -> int:
    """A seed as the library takes it. By default it is random."""
    return secrets.randbits(64) if seed is None else operator.index(seed) % 2**64


class Environment(Stored):
    """The actions of an environment, and where they lie in its observations."""

    render_mode: str | None

    def _open(
        self, board: BoardLike | Position, render_mode: RenderMode | None, options: dict[str, Any]
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ShannonError(f"render_mode: write 'ansi' or 'human', not {render_mode!r}")
        self._arena = Arena(as_position(board, None, None, {}), Options(**options))
        self.render_mode = render_mode

    @property
    def moves(self) -> tuple[Move, ...]:
        """The move that each action stands for."""
        return self._arena.moves

    @property
    def cells(self) -> Array | None:
        """For each action but the swap, its row and its column in the planes, if the board has planes."""
        cells = self._arena.start._board.native.cells()
        return None if cells is None else np.array(cells)

    @property
    def indices(self) -> Array:
        """For each action but the swap, its row in a graph's "edges", or in the vertex game its "nodes"."""
        return np.array(self._arena.items)


class OneGame(Environment):
    """An environment that plays one game at a time."""

    game: Game
    """The game so far, which can be reviewed, saved or shown."""

    def _open(
        self, board: BoardLike | Position, render_mode: RenderMode | None, options: dict[str, Any]
    ) -> None:
        super()._open(board, render_mode, options)
        self.game = Game(self._arena.start)
        self._episode = _native.Episode(self._arena.native, seed_of(None), len(self.game._game.history()))

    def winning_actions(self) -> list[int]:
        """The actions that are known to win for the side to move: the oracle."""
        return self._arena.native.winning_actions(self.game._game)

    def render(self) -> Any:
        """A diagram in text: returned in the mode "ansi", and printed in the mode "human"."""
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def _repr_svg_(self) -> str | None:
        return self.game._repr_svg_()

    def _begin(self, seed: int | None) -> None:
        seed = self._episode.next_seed() if seed is None else seed_of(seed)
        self._episode, game = _native.Episode.begin(self._arena.native, seed)
        self.game = Game._of(self._arena.start._board, game)
        if self.render_mode == "human":
            self.render()

    def _play(self, agent: Side, action: object) -> tuple[dict[str, Any], Side, Side | None]:
        """Makes a move and the opponent's answer. It gives the grade, the side to move and the winner."""
        grade, to_move, winner = self._episode.step(self.game._game, agent, action)
        if self.render_mode == "human":
            self.render()
        return {"verdict": grade[0], "winning": grade[1]} if grade else {}, to_move, winner

    def _store(self) -> dict[str, Any]:
        return {**vars(self), "_episode": self._episode.state()}

    def _restore(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _episode=_native.Episode(state["_arena"].native, *state["_episode"]))
