"""The `shannon` command. `python/check` also runs this on a wheel, with only the standard library."""

import json
import re
import signal
import subprocess
import sys
import unittest
import urllib.request
from pathlib import Path

SHANNON = str(Path(sys.executable).with_name("shannon"))


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


class Command(unittest.TestCase):
    def test_it_answers_with_the_exit_codes_of_the_binary(self):
        assert json.loads(run(SHANNON, "solve", "bridgit:5", "--json").stdout)["winner"] == "maker"
        assert run(SHANNON, "solve", "percolation:tri", "--bias", "1,2").returncode == 3
        refusal = run(sys.executable, "-m", "shannon_game", "solve")
        assert refusal.returncode == 2
        assert "Usage: shannon solve" in refusal.stderr
        assert "Breaker" in run(SHANNON, "solve", "-", input="s a\na t\n").stdout

    def test_it_serves_the_page_until_ctrl_c(self):
        command = [SHANNON, "serve", "--port", "0"]
        heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=heed
        ) as server:
            try:
                address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(address + "js/main.js") as page:
                    assert b"FIRST_GAME" in page.read()
            finally:
                server.send_signal(signal.SIGINT)
            assert server.communicate() == ("", "")
            assert server.returncode == -signal.SIGINT
