"""The limits of a search."""

import os

from . import _native
from ._errors import ShannonError
from ._types import Method, TimeLimit

MEMORY_LIMIT = 1 << 30


def whole(name: str, value: int, most: int = 2**32 - 1, least: int = 1) -> int:
    """Refuses what is not a whole number within these bounds."""
    if not hasattr(value, "__index__") or not least <= value <= most:
        raise ShannonError(f"{name}: write a whole number from {least} to {most}, not {value!r}")
    return int(value)


def range_ends(name: str, values: int | range, least: int = 1) -> tuple[int, int]:
    """The first and the last of some whole numbers."""
    if isinstance(values, range) and values and values.step == 1:
        return whole(name, values[0], least=least), whole(name, values[-1], least=least)
    if hasattr(values, "__index__") and not isinstance(values, range):
        return whole(name, values, least=least), whole(name, values, least=least)
    raise ShannonError(
        f"{name}: write one number, or a range without gaps such as range(3, 9), not {values!r}"
    )


def seconds(time_limit: TimeLimit, default: float, node_limit: int | None) -> float | None:
    if time_limit == "auto":
        return default if node_limit is None else None
    return time_limit


def node_count(node_limit: int | None) -> int | None:
    return None if node_limit is None else whole("node_limit", node_limit, 2**64 - 1)


def thread_count(threads: int | None, node_limit: int | None) -> int:
    """By default one for each core that this process may use, or one so that a node limit repeats."""
    if threads is not None:
        return whole("threads", threads, 1024)
    if node_limit is not None:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def byte_count(memory_limit: float) -> int:
    if isinstance(memory_limit, str) or not memory_limit >= 1 << 20:
        raise ShannonError("memory_limit: write a number of bytes from 2**20 up, such as 8 * 2**30")
    return int(min(memory_limit, 1 << 62))


def solver(
    method: Method = "auto",
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: float = MEMORY_LIMIT,
    threads: int | None = None,
    certificate: bool = False,
) -> _native.Solver:
    nodes, memory = node_count(node_limit), byte_count(memory_limit)
    return _native.Solver(method, time_limit, nodes, memory, thread_count(threads, nodes), certificate)


def short_solver(time_limit: float | None, node_limit: int | None) -> _native.Solver:
    """Without a limit, it searches a fixed number of positions on one thread: about a second's worth."""
    if time_limit is None and node_limit is None:
        return solver(threads=1).with_short_node_limit()
    return solver(time_limit=time_limit, node_limit=node_limit)
