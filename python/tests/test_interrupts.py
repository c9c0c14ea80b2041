"""Calls that would take years. Another thread sends Ctrl-C, which it can only do if they release the GIL."""

import subprocess
import sys

import pytest

SCRIPT = """
import math, os, signal, threading, time
import shannon_game as sg
from shannon_game.gym import ShannonVectorEnv

signal.signal(signal.SIGINT, signal.default_int_handler)
position = sg.Position("tri:9x6", bias=(2, 3))
game = sg.Game(position.after("a1"))
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print("stopped")

# The search must end too, and not just be left behind.
used = -1
while time.process_time() - used > 0.002:
    used = time.process_time()
    time.sleep(0.2)
print(sg.solve("bridgit:3").winner)
"""


@pytest.mark.parametrize(
    "call",
    [
        "position.solve()",
        "position.moves()",
        "position.svg('winning')",
        "game.review(time_limit=None)",
        "sg.solve('bridgit:9', fastest=True)",
        "list(sg.puzzles(position, node_limit=2**60))",
        "ShannonVectorEnv(position, 4, opponent='maker', time_limit=math.inf).reset()",
        "sg.Player(time_limit=math.inf).choose(position)",
        "sg.sweep('tri', m=9, n=6, p=2, q=3, out='table.csv')",
    ],
)
def test_ctrl_c_stops(call, tmp_path):
    command = [sys.executable, "-c", SCRIPT.format(call=call)]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120, check=False)
    assert result.stdout == "stopped\nmaker\n", result.stderr
