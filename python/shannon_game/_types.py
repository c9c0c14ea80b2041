"""Names for the types that the package takes and gives."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, Literal, TypeAlias

Side: TypeAlias = Literal["maker", "breaker"]
Claim: TypeAlias = Literal["edges", "vertices"]
Method: TypeAlias = Literal["auto", "lehman", "theorem", "search"]
Layout: TypeAlias = Literal["rows", "planes", "graph"]
Parallel: TypeAlias = Literal["auto", "keep", "fold", "merge"]
Strategy: TypeAlias = Literal["auto", "lehman", "pairing", "brackets", "search", "random"]
RenderMode: TypeAlias = Literal["ansi", "human"]
# Seconds, or None for no limit. "auto" is a default, which a node limit turns off.
TimeLimit: TypeAlias = float | Literal["auto"] | None

# Any hashable. `Any` lets callers use what they get back as their own type.
Node: TypeAlias = Any
Edge: TypeAlias = tuple[Any, ...]
# An edge or a node, as the board's players claim.
Move: TypeAlias = Any

Path: TypeAlias = str | PathLike[str]
# A board's name, a file, a list of edges, or a NetworkX graph, which is an iterable too.
BoardLike: TypeAlias = Path | Iterable[Any]
Candidates: TypeAlias = Path | Iterable[tuple[Node, Node, float]]
