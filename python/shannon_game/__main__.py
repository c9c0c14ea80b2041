"""`python -m shannon_game` is the `shannon` command, for those whose PATH lacks pip's scripts."""

import sys

from ._native import command

if __name__ == "__main__":
    sys.argv[0] = "shannon"
    command()
