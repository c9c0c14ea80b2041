"""Connection games on graphs.

Maker claims edges to join two terminals; Breaker claims edges to cut them apart.

>>> import networkx as nx
>>> import shannon_game as sg
>>> sg.solve(nx.complete_graph(4), 0, 3).outcome
'maker'
>>> position = sg.Position(nx.cycle_graph(4), 0, 1)
>>> position.moves().winning
((0, 1),)
"""

from . import _native
from ._errors import CertificateError, DoubtError, ShannonError, ShannonWarning
from ._game import Game
from ._player import Player
from ._position import Position, critical, reinforce, solve
from ._puzzles import puzzles
from ._results import Answer, Critical, Grade, Moves, Reinforcement, Table, Threshold, Verdict
from ._score import score
from ._sweep import sweep
from ._types import Side

__version__ = _native.VERSION
__all__ = [
    "Answer",
    "CertificateError",
    "Critical",
    "DoubtError",
    "Game",
    "Grade",
    "Moves",
    "Player",
    "Position",
    "Reinforcement",
    "ShannonError",
    "ShannonWarning",
    "Side",
    "Table",
    "Threshold",
    "Verdict",
    "critical",
    "puzzles",
    "reinforce",
    "score",
    "solve",
    "sweep",
]
