"""Tables of winners over ranges of size and bias. The library plans the work and keeps the file."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._errors import ShannonError, warn
from ._limits import MEMORY_LIMIT, byte_count, node_count, range_ends, thread_count, whole
from ._results import Table
from ._types import Method, Path, Side
from ._workers import Cluster, Settings

if TYPE_CHECKING:
    from distributed import Client

NUMBERS = {"m": int, "n": int, "p": int, "q": int, "time_limit": float, "sweep_version": int}


def sweep(
    family: str,
    *,
    m: int | range,
    n: int | range,
    p: int | range,
    q: int | range,
    first: Side | Literal["both"] = "maker",
    out: Path,
    client: Client | None = None,
    certificates: Path | None = None,
    shard: tuple[int, int] = (1, 1),
    method: Method = "auto",
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: float = MEMORY_LIMIT,
    threads: int | None = None,
) -> Table:
    """Fills a table of winners, as `shannon sweep` does. Either goes on from the other's file.

    Args:
        family: "square", "tri", "tri-tips" or "honeycomb".
        m, n, p, q: Sizes and biases: one number or a `range`, which as ever leaves out its end.
        first: Who starts: "maker", "breaker" or "both".
        out: The CSV file. Each row is stored as soon as it is known, and the same call resumes.
        client: A `dask.distributed.Client` whose workers solve the cells. By default this machine does.
        certificates: A folder that gets a certificate for each solved cell.
        shard: (k, n), to do only part k of n, counted from 1.
        time_limit: The seconds for the longest search of each cell.
        node_limit: The positions for it.
        memory_limit: The bytes for all threads of this process, or of each worker.
        threads: Without a client, how many to use. By default one for each core, or one with a node limit.
    """
    if client is not None and threads is not None:
        raise ShannonError("threads: with a client, the cluster has its own number of threads")
    settings = Settings(
        method, time_limit, byte_count(memory_limit), certificates is not None, node_count(node_limit)
    )
    ranges = [range_ends(name, values) for name, values in zip("mnpq", (m, n, p, q), strict=True)]
    if not isinstance(shard, Sequence) or isinstance(shard, str) or len(shard) != 2:
        raise ShannonError(f"shard: write (k, n), such as (1, 4), not {shard!r}")
    starter, part = None if first == "both" else first, (whole("shard", shard[0]), whole("shard", shard[1]))
    cores = thread_count(threads, node_limit)
    solver, cluster = settings.solver(cores, of=cores), None if client is None else Cluster(settings, client)
    with ExitStack() as stack:
        plan = _native.Sweep(family, ranges, starter, part, out, certificates, solver)
        stack.callback(lambda: warn(plan.take_notes()))
        stack.callback(plan.finish)
        warn(plan.take_notes())
        if cluster:
            stack.callback(cluster.call_off_all)
        plan.run(solver, cluster)
    cells, text, svg, latex = plan.results()
    return Table(rows=_rows(text, set(cells)), svg=svg, latex=latex)


def _rows(text: str, cells: set[str]) -> list[dict[str, Any]]:
    return [
        {column: NUMBERS.get(column, str)(value) if value else None for column, value in row.items()}
        for row in csv.DictReader(text.splitlines())
        if "{board}-{m}x{n}-p{p}-q{q}-{first}".format_map(row) in cells
    ]
