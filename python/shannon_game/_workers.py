"""A sweep's tasks on the workers of a Dask cluster. The library decides what runs when."""

from __future__ import annotations

import time
import uuid
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from . import _native
from ._errors import ShannonError, warn
from ._types import Method

if TYPE_CHECKING:
    from distributed import Client, Future

Report = tuple[str, str | None]


@dataclass(frozen=True)
class Settings:
    method: Method
    time_limit: float | None
    memory_limit: int
    """For all the threads of one process."""
    certificate: bool
    node_limit: int | None = None

    def solver(self, cores: int = 1, of: int = 1) -> _native.Solver:
        memory = self.memory_limit // of * cores
        return _native.Solver(self.method, self.time_limit, self.node_limit, memory, cores, self.certificate)


class Cluster:
    """A Dask cluster. Its workers get the name of a cell and answer in text, so they need no shared disk."""

    def __init__(self, settings: Settings, client: Client) -> None:
        if client.asynchronous:
            raise ShannonError("a sweep needs a blocking client, not one with asynchronous=True")
        self.settings, self.client = settings, client
        self.threads, self.counted = 0, -1.0
        self.running: dict[str, Future[Report | None]] = {}
        self.ended: SimpleQueue[tuple[str, int]] = SimpleQueue()

    def capacity(self) -> int:
        """More than the cluster has, which hides the round trips and lets an adaptive cluster grow."""
        if time.monotonic() > self.counted + 1:
            self.threads, self.counted = sum(self.client.nthreads().values()), time.monotonic()
        return 2 * self.threads + 1

    def start(self, cell: str, effort: int) -> None:
        key = f"shannon-sweep-{uuid.uuid4().hex}"
        self.running[cell] = self.client.submit(attempt_on_worker, self.settings, cell, effort, key=key)
        self.running[cell].add_done_callback(lambda _: self.ended.put((cell, effort)))

    def call_off(self, cell: str) -> None:
        if future := self.running.pop(cell, None):
            future.cancel()

    def call_off_all(self) -> None:
        for cell in list(self.running):
            self.call_off(cell)

    def wait(self) -> tuple[str, int, Report | None] | None:
        """A task that has ended, if one does soon. One that was called off has no report."""
        from distributed import KilledWorker

        try:
            cell, effort = self.ended.get(timeout=0.5)
            future = self.running.pop(cell, None)
            return cell, effort, future.result() if future else None
        except Empty:
            return None
        except KilledWorker:
            warn([f"{cell} is left undecided, as workers kept dying on it: is memory_limit too high?"])
            return cell, effort, ('"OutOfReach"', None)


def attempt_on_worker(settings: Settings, cell: str, effort: int) -> Report | None:
    from distributed import get_worker

    worker = get_worker()
    state = worker.state.tasks[worker.get_current_task()]
    # Dask cannot stop a task that runs. It marks it, also when the sweep's process is gone.
    solver = settings.solver(of=worker.state.nthreads)
    return solver.attempt(
        cell, effort, lambda: state.state == "cancelled" or worker.status.name.startswith("clos")
    )
