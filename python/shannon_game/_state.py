"""What a position and a game have in common."""

import json
from collections import Counter
from typing import Any, TypeVar

from . import _limits, _native
from ._board import Board, OwnBoard, board_of
from ._errors import ShannonError
from ._stored import Stored
from ._types import Candidates, Move, Side

Kind = TypeVar("Kind", bound="State")


class State(Stored):
    """A board and the library's game on it."""

    _board: Board
    _game: _native.Game

    @property
    def to_move(self) -> Side:
        """The side whose move it is."""
        return self._game.to_move()

    @property
    def moves_left(self) -> int:
        """How many moves that side has left in its turn."""
        return self._game.moves_left()

    @property
    def winner(self) -> Side | None:
        """The side that has won, once the game is over. For who will win, see `Position.solve`."""
        return self._game.winner()

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that may be made now. There are none once the game is over.

        A pass is left out. On an infinite board this is an error.
        """
        if self._board.native.is_infinite() and not self.winner:
            raise ShannonError(f"{self._board.native.name()} is infinite, and so is the list of its moves")
        return self._board.moves(self._game.legal_moves())

    def svg(
        self,
        *overlays: str,
        time_limit: float | None = None,
        node_limit: int | None = None,
        candidates: Candidates | None = None,
    ) -> str:
        """A picture, with overlays as in `shannon draw`, such as "names", "trees" and "winning".

        The limits are for the searches of "winning" and "carrier", and the candidates are for "links".
        """
        return _limits.solver(time_limit=time_limit, node_limit=node_limit).svg(
            self._game, overlays, self._board.find_candidates(candidates)
        )

    def _repr_svg_(self) -> str | None:
        """None, for a board that is too large to draw, has the notebook fall back on `repr`."""
        vertices, edges = self._board.native.size()
        overlays = ["last"] + ["result"] * bool(self.winner)
        overlays += ["names"] * (0 < (edges if self._board.native.claim() == "edges" else vertices) <= 60)
        try:
            return self.svg(*overlays)
        except ShannonError:
            return None

    def __str__(self) -> str:
        """The diagram that `shannon play` shows."""
        return self._game.diagram()

    def __repr__(self) -> str:
        board = self._board.native.name() or "{} nodes and {} edges".format(*self._board.native.size())
        bias = "" if self._game.bias() == (1, 1) else ", bias {},{}".format(*self._game.bias())
        bias = ", secure" if self._game.is_secure() else bias
        state = f"{self.winner} has won" if self.winner else f"{self.to_move} to move"
        return f"<{type(self).__name__} on {board}{bias}, {state}>"

    @classmethod
    def _of(cls: type[Kind], board: Board, game: _native.Game) -> Kind:
        state = cls.__new__(cls)
        state._board, state._game = board, game
        return state

    def _store(self) -> dict[str, Any]:
        return {"record": self._game.record(), **self._board.stored()}

    def _restore(self, state: dict[str, Any]) -> None:
        board, game, _ = _native.read_text(state["record"], [("format", "record")])
        assert game, "a record holds a game"
        self._board = OwnBoard(board, state["nodes"], state["edges"]) if "nodes" in state else board_of(board)
        if "names" in state:
            self._board.nodes = state["names"]
        self._game = game

    def _from_version_1(self, state: dict[str, Any]) -> dict[str, Any]:
        """Version 1 stored no names. A node was its label if no label or id repeated it, else its id."""
        _, has_graph, graph = state["record"].partition("\ngraph\n")
        if not has_graph or "nodes" in state:
            return state
        pairs = [(node["id"], node.get("label", node["id"])) for node in json.loads(graph)["nodes"]]
        uses = Counter(name for pair in pairs for name in pair)
        return {**state, "names": tuple(label if uses[label] == 1 else id for id, label in pairs)}
