"""The limits of a search."""

import os

from . import _native
from ._errors import ShannonError
from ._types import Method

MEMORY_LIMIT = 1 << 30


def whole(name: str, value: int, most: int = 2**32 - 1) -> int:
    """Refuses what is not a whole number from 1 up."""
    if not hasattr(value, "__index__") or not 1 <= value <= most:
        raise ShannonError(f"{name}: write a whole number from 1 to {most}, not {value!r}")
    return int(value)


def range_ends(name: str, values: int | range) -> tuple[int, int]:
    """The first and the last of some whole numbers."""
    if isinstance(values, range) and values and values.step == 1:
        return whole(name, values[0]), whole(name, values[-1])
    if hasattr(values, "__index__") and not isinstance(values, range):
        return whole(name, values), whole(name, values)
    raise ShannonError(
        f"{name}: write one number, or a range without gaps such as range(3, 9), not {values!r}"
    )


def thread_count(threads: int | None) -> int:
    """By default, one for each core that this process may use."""
    if threads is not None:
        return whole("threads", threads, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def byte_count(memory_limit: float) -> int:
    if isinstance(memory_limit, str) or not memory_limit >= 1 << 20:
        raise ShannonError("memory_limit: write a number of bytes from 2**20 up, such as 8 * 2**30")
    return int(min(memory_limit, 1 << 62))


def solver(
    method: Method = "auto",
    time_limit: float | None = None,
    memory_limit: float = MEMORY_LIMIT,
    threads: int | None = None,
    certificate: bool = False,
) -> _native.Solver:
    return _native.Solver(method, time_limit, byte_count(memory_limit), thread_count(threads), certificate)
