"""Games, which change as they are played."""

import warnings
from typing import Any

from . import _limits
from ._errors import ShannonError
from ._limits import MEMORY_LIMIT
from ._position import Position, as_position
from ._results import Grade
from ._state import State
from ._types import BoardLike, Method, Move, Path, Side, TimeLimit


class Game(State):
    """A game with its history. A move or an undo looks only at the board nearby.

    It starts from a `Position`, or from the arguments of one. The moves that led there, as in a saved game,
    are the start of its history.
    """

    def __init__(
        self, board: BoardLike | Position, source: Any = None, target: Any = None, **options: Any
    ) -> None:
        start = as_position(board, source, target, options)
        self._board, self._game = start._board, start._game.copy()

    @property
    def position(self) -> Position:
        """The position now. Later moves leave it as it is."""
        return Position._of(self._board, self._game.copy())

    @property
    def history(self) -> list[tuple[Side, Move]]:
        """Each move so far with its side, oldest first."""
        return [(side, self._board.move(index)) for side, index in self._game.history()]

    def play(self, move: Move, side: Side | None = None) -> None:
        """Makes one move, by default for the side to move. A move out of turn starts a turn of its side."""
        self._game.play(self._board.find_move(self._game, move), side)

    def pass_turn(self) -> None:
        """Ends the first player's turn in a response game, after at least one move, or a turn in Hex."""
        self._game.pass_turn()

    def undo(self) -> None:
        """Takes back the last move or pass."""
        if not self._game.undo():
            raise ShannonError("there is no move to take back")

    def review(
        self,
        *,
        method: Method = "auto",
        time_limit: TimeLimit = "auto",
        node_limit: int | None = None,
        memory_limit: float = MEMORY_LIMIT,
        threads: int | None = None,
        sgf: Path | None = None,
    ) -> list[Grade]:
        """Grades each move of the history against perfect play, and says what the mover overlooked.

        The limits are for each move. Unless there is a node limit, the time limit is 2 seconds by default.
        A game of Hex is also written to the file `sgf`, with its grades. That replaces only a review.
        """
        seconds = _limits.seconds(time_limit, 2, node_limit)
        notes = _limits.solver(method, seconds, node_limit, memory_limit, threads).review(self._game, sgf)
        rows, moves = zip(self.history, notes, self._game.out_of_turn(), strict=True), self._board.moves
        return [
            Grade(
                side=side,
                move=move,
                verdict=verdict,
                winning=moves(winning),
                out_of_turn=is_early,
                refutation=moves(refutation),
                missed_win=moves(missed_win),
                ignored_threat=moves(threat),
            )
            for (side, move), (verdict, winning, refutation, missed_win, threat), is_early in rows
        ]

    def save(self, path: Path) -> None:
        """Writes a record, or SGF to a name that ends in ".sgf".

        It replaces no file but a saved game, and keeps a different game as `NAME.1.bak`. If that game has
        comments, it stays, and this one takes another name, with a warning.
        """
        if note := self._game.save(path):
            warnings.warn(note, stacklevel=2)

    def __copy__(self) -> "Game":
        return Game(self.position)

    def __deepcopy__(self, memo: object) -> "Game":
        return Game(self.position)
