"""Games, which change as they are played."""

import warnings
from typing import Any

from . import _limits
from ._errors import ShannonError
from ._limits import MEMORY_LIMIT
from ._position import Position, as_position
from ._results import Grade
from ._state import State
from ._types import BoardLike, Method, Move, Path, Side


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
        time_limit: float | None = None,
        memory_limit: float = MEMORY_LIMIT,
        threads: int | None = None,
    ) -> list[Grade]:
        """Grades each move of the history against perfect play. The time limit is for each move."""
        grades = _limits.solver(method, time_limit, memory_limit, threads).review(self._game)
        moves = zip(self.history, grades, self._game.out_of_turn(), strict=True)
        return [
            Grade(side=side, move=move, verdict=verdict, winning=self._board.moves(wins), out_of_turn=early)
            for (side, move), (verdict, wins), early in moves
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
