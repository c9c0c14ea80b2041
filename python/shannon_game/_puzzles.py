"""Random positions with exact labels."""

import json
from collections.abc import Iterator
from typing import Any

from . import _limits, _native
from ._errors import ShannonError, warn
from ._limits import whole
from ._position import Position, as_position
from ._types import BoardLike, Side


def puzzles(
    board: BoardLike | Position,
    source: Any = None,
    target: Any = None,
    *,
    count: int | None = None,
    seed: int = 0,
    first: Side | None = None,
    prompt: bool = False,
    node_limit: int | None = None,
    **options: Any,
) -> Iterator[dict[str, Any]]:
    """Distinct positions in which some moves win and some lose, as the lines of `shannon puzzles`.

    Each has "maker", "breaker", "to_move", "winning" and "difficulty". Moves go by their names.

    Args:
        board, source, target, options: A `Position`, or the arguments of one.
        count: How many to draw. By default as many as it finds. If it finds fewer, it warns.
        seed: Equal seeds give equal puzzles, on any machine.
        first: The side that is to move in each. By default either is.
        prompt: Adds "prompt", the whole question in plain text for a language model.
        node_limit: A position that needs a larger search is passed over. By default about a second's.
    """
    if options.get("moves_left") is not None:
        raise ShannonError("moves_left: a puzzle starts with a whole turn")
    start, solver = as_position(board, source, target, options), _limits.short_solver(None, node_limit)
    stream = _native.Puzzles(start._game, whole("seed", seed, 2**64 - 1, least=0), first, solver)
    return _drawn(stream, None if count is None else whole("count", count, least=0), bool(prompt))


def _drawn(stream: _native.Puzzles, count: int | None, has_prompt: bool) -> Iterator[dict[str, Any]]:
    found = 0
    while found != count and (line := stream.draw(has_prompt)):
        found += 1
        yield json.loads(line)
    if count is not None and found < count:
        warn([f"found only {found} of {count} puzzles"])
