"""The examples that users copy."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from traitlets.config import Config

import shannon_game

ROOT = Path(__file__).parents[2]


def test_the_notebook_runs_and_draws(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    config = Config({"KernelManager": {"ip": "127.0.0.1"}})
    NotebookClient(notebook, config=config, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 5


@pytest.mark.parametrize("page", ["docs/python.md", "docs/environments.md", "python/README.md", "README.md"])
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_trained_agent_blunders_less(tmp_path):
    command = [sys.executable, ROOT / "python" / "scripts" / "train.py", "--rounds", "25"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    first, *_, last = map(float, re.findall(r"([\d.]+)% blunders", printed))
    assert last < 0.7 * first
    assert (tmp_path / "blunders.png").read_bytes().startswith(b"\x89PNG")


def test_the_docstrings_example_runs():
    result = doctest.testmod(shannon_game)
    assert result.attempted
    assert not result.failed
