import csv
import os
import signal
import subprocess
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import shannon_game as sg

RANGES = {"m": range(4, 6), "n": range(1, 5), "p": range(1, 3), "q": range(1, 4), "first": "both"}
FLAGS = ["--m", "4..5", "--n", "1..4", "--p", "1..2", "--q", "1..3", "--first", "both"]


def lines(path):
    return path.read_text().splitlines() if path.exists() else []


def winners(path):
    return [(*row[:7],) for row in csv.reader(lines(path)[1:])]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@pytest.fixture(scope="module")
def reference(shannon, tmp_path_factory):
    path = tmp_path_factory.mktemp("reference") / "table.csv"
    assert shannon("sweep", "tri", *FLAGS, "--threads", 1, "--out", path).returncode == 0
    return path


@pytest.fixture
def out(tmp_path):
    return tmp_path / "table.csv"


def test_one_thread_writes_the_command_lines_bytes(reference, out):
    table = sg.sweep("tri", **RANGES, out=out, threads=1)
    assert out.read_bytes() == reference.read_bytes()
    assert len(table.rows) == 96
    assert table.rows[0] == {
        **{"board": "tri", "m": 4, "n": 1, "p": 1, "q": 1, "first": "maker", "winner": "breaker"},
        **{"method": "lehman", "follows_from": None, "time_limit": None, "sweep_version": 1},
    }
    assert table._repr_svg_().startswith("<svg")
    assert "tabular" in table.latex


def test_each_goes_on_from_the_others_file(shannon, reference, out):
    out.write_bytes(reference.read_bytes()[:1500].rsplit(b",", 1)[0])
    with pytest.warns(sg.ShannonWarning, match="cut short"):
        part = sg.sweep("tri", **{**RANGES, "m": 5}, out=out, threads=3)
    assert {row["m"] for row in part.rows} == {5}
    assert shannon("sweep", "tri", *FLAGS, "--out", out).returncode == 0
    assert winners(out) == winners(reference)


def test_shards_merge_into_the_whole(shannon, reference, out):
    parts = [out.with_name(f"{k}.csv") for k in (1, 2)]
    for k, part in enumerate(parts, 1):
        assert len(sg.sweep("tri", **RANGES, shard=(k, 2), out=part).rows) == 48
    assert shannon("sweep", "--merge", *parts, "--out", out).returncode == 0
    assert winners(out) == winners(reference)


def test_a_running_sweep_holds_the_lock_and_a_killed_one_resumes(shannon, out):
    code = f"import shannon_game as sg; sg.sweep('tri', m=9, n=range(1, 7), p=2, q=3, out={str(out)!r})"
    with subprocess.Popen([sys.executable, "-c", code]) as running:
        try:
            wait_until(lambda: len(lines(out)) > 2)
            with pytest.raises(OSError, match="another sweep is writing it"):
                sg.sweep("tri", **RANGES, out=out)
            assert "another sweep is writing it" in shannon("sweep", "tri", *FLAGS, "--out", out).stderr
        finally:
            running.kill()
    before = lines(out)
    table = sg.sweep("tri", m=9, n=range(1, 7), p=2, q=3, out=out, time_limit=0.01)
    assert set(before) < set(lines(out))
    assert [row["n"] for row in table.rows] == [1, 2, 3, 4, 5, 6]
    assert (table.rows[-1]["winner"], table.rows[-1]["time_limit"]) == (None, 0.01)


def test_an_error_keeps_the_rows_and_frees_the_lock(reference, out):
    with pytest.raises(sg.ShannonError, match=r"tri-4x\d-p\d-q\d-"):
        sg.sweep("tri", **RANGES, out=out, method="lehman", threads=1)
    assert len(lines(out)) > 1
    sg.sweep("tri", **RANGES, out=out)
    assert winners(out) == winners(reference)


def test_another_file_is_left_alone(out):
    out.write_text("name,mark\nAda,1\n")
    with pytest.raises(sg.ShannonError, match="not a sweep table"):
        sg.sweep("tri", **RANGES, out=out)
    assert out.read_text() == "name,mark\nAda,1\n"


@pytest.mark.parametrize(
    "wrong",
    [
        *[{"m": (4, 6)}, {"m": range(4, 9, 2)}, {"n": range(3, 3)}, {"p": 0}, {"first": "x"}],
        *[{"shard": (3, 2)}, {"shard": (1, 2, 3)}, {"shard": 2}],
    ],
)
def test_bad_ranges_leave_no_file(out, wrong):
    with pytest.raises(sg.ShannonError):
        sg.sweep("tri", **{**RANGES, **wrong}, out=out)
    assert not out.exists()


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            # The scheduler serves its health by HTTP even without a dashboard.
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False, "allowed_failures": 1},
            local_directory=tmp_path_factory.mktemp("dask"),
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def busy_workers(client):
    """The process ids of the cluster's workers that are in a task."""
    busy = client.run(lambda dask_worker: dask_worker.state.executing and os.getpid(), on_error="ignore")
    return [pid for pid in busy.values() if pid]


def test_a_worker_killed_midway_loses_and_doubles_no_row(client, reference, out, tmp_path):
    def die_in_the_tenth_task():
        """Makes the moment certain: a worker kills its own process id, in the middle of one task."""
        from shannon_game._workers import Settings

        solver, count = Settings.solver, iter(range(1, 10**6))

        def fatal(*arguments, **options):
            if next(count) == 10:
                (tmp_path / "at-death.csv").write_text(out.read_text())
                os.kill(os.getpid(), signal.SIGKILL)
            return solver(*arguments, **options)

        Settings.solver = fatal
        return os.getpid()

    [victim] = client.run(die_in_the_tenth_task, workers=list(client.nthreads())[:1]).values()
    out.write_text(lines(reference)[0] + "\n")
    # The sweep sorts into a new file at its end, so this one shows the rows as they were appended.
    os.link(out, tmp_path / "appended.csv")
    table = sg.sweep("tri", **RANGES, out=out, client=client, certificates=tmp_path / "proofs")

    assert 0 < len(winners(tmp_path / "at-death.csv")) < 96
    client.wait_for_workers(2)
    assert victim not in client.run(os.getpid).values()
    assert (
        winners(out)
        == winners(reference)
        == sorted(winners(tmp_path / "appended.csv"), key=winners(out).index)
    )
    for row in (row for row in table.rows if row["method"] != "monotonicity"):
        position = sg.Position("tri:{m}x{n}".format_map(row), bias=(row["p"], row["q"]), first=row["first"])
        proof = tmp_path / "proofs" / "tri-{m}x{n}-p{p}-q{q}-{first}.txt".format_map(row)
        assert position.verify(proof).winner == row["winner"]


def test_workers_errors_reach_the_caller(client, out):
    with pytest.raises(sg.ShannonError, match="tri-9x6-p2-q3-maker"):
        sg.sweep("tri", m=9, n=6, p=2, q=3, out=out, client=client, method="lehman")


def test_the_cluster_is_freed_when_the_sweep_is_killed(client, out):
    # A sweep's first searches end by themselves, so this starts at once with an endless one.
    code = f"""
import distributed, time
from shannon_game._workers import *
client = distributed.Client({client.scheduler.address!r})
workers = Cluster(Settings("auto", None, 2**28, False), client)
workers.start("tri-9x6-p2-q3-maker", 2**63)
time.sleep(600)
"""
    wait_until(lambda: not busy_workers(client))
    with subprocess.Popen([sys.executable, "-c", code]) as running:
        try:
            wait_until(lambda: busy_workers(client))
        finally:
            running.kill()
    wait_until(lambda: not busy_workers(client))


def test_a_cell_on_which_workers_keep_dying_is_left_undecided(client, out):
    with ThreadPoolExecutor() as pool, warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        sweep = pool.submit(sg.sweep, "tri", m=9, n=6, p=2, q=3, out=out, client=client, time_limit=100)
        while not sweep.done():
            for pid in busy_workers(client):
                os.kill(pid, signal.SIGKILL)
            time.sleep(0.2)
    assert [(row["winner"], row["time_limit"]) for row in sweep.result().rows] == [(None, None)]
    assert any("workers kept dying" in str(note.message) for note in notes)
