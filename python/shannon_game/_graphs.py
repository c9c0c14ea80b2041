"""The caller's own graphs: NetworkX graphs and lists of edges.

They go to the library as node-link JSON, so that direction and repeated edges mean what they do in a file.
"""

import json
import math
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._errors import ShannonError, warn
from ._options import options_of
from ._types import Edge, Node

LONGEST_NAME = 200
DEGREES = [("Longitude", "Latitude"), ("longitude", "latitude"), ("lon", "lat"), ("lng", "lat")]


@dataclass
class Graph:
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    is_directed: bool = False
    node_attributes: Mapping[Node, Mapping[str, Any]] = field(default_factory=dict)
    attributes: Mapping[str, Any] = field(default_factory=dict)
    multiplicities: Mapping[Edge, Any] = field(default_factory=dict)

    def read(self, parallel: str | None) -> tuple[_native.Board, Sequence[Edge]]:
        """The library's board, and the edges that it has kept."""
        ids = dict(zip(self.nodes, distinct_names(self.nodes), strict=True))
        document = {
            "directed": self.is_directed,
            "multigraph": True,
            "nodes": [{"id": id, **place(self.node_attributes.get(node))} for node, id in ids.items()],
            "edges": [(ids[edge[0]], ids[edge[1]], *self._marks(edge)) for edge in self.edges],
        }
        board, _, notes = _native.read_text(
            json.dumps(document), options_of(format="json", parallel=parallel)
        )
        warn(notes)
        edges = self.edges
        if self.multiplicities and parallel != "keep":
            edges = [copy for edge in edges for copy in self._copies(edge)]
        if board.size()[1] == len(edges):
            return board, edges
        # The kept edges are in order.
        rest, ends = iter(edges), ((self.nodes[u], self.nodes[v]) for u, v, _ in board.edges())
        return board, [next(edge for edge in rest if edge[:2] == pair) for pair in ends]

    def _marks(self, edge: Edge) -> list[dict[str, str]]:
        has_one = self.multiplicities and edge in self.multiplicities
        return [{"multiplicity": str(self.multiplicities[edge])}] if has_one else []

    def _copies(self, edge: Edge) -> list[Edge]:
        """Copy n of (u, v) is (u, v, n), and that of (u, v, key) is (u, v, (key, n))."""
        count = int(float(str(self.multiplicities.get(edge, 1)).strip() or 1))
        u, v, *key = edge
        return [edge] if count == 1 else [(u, v, (*key, copy) if key else copy) for copy in range(count)]


def graph_of(board: Any) -> Graph:
    # Whoever has a NetworkX graph has imported NetworkX.
    networkx = sys.modules.get("networkx")
    if networkx and isinstance(board, networkx.Graph):
        options = {"keys": True} if board.is_multigraph() else {}
        rows = list(board.edges(data="multiplicity", **options))
        counts = {row[:-1]: row[-1] for row in rows if row[-1] is not None}
        edges, nodes = [row[:-1] for row in rows], dict(board.nodes(data=True))
        return Graph(list(board), edges, board.is_directed(), nodes, board.graph, counts)
    # Of the mappings, only NetworkX's views of edges, which are sets too, list edges.
    is_adjacency = isinstance(board, Mapping) and not isinstance(board, Set)
    is_nodes = networkx and isinstance(board, networkx.reportviews.NodeView)
    if is_adjacency or is_nodes or isinstance(board, bytes) or not isinstance(board, Iterable):
        kinds = "a NetworkX graph, a list of edges, a file or a name such as 'bridgit:5'"
        raise TypeError(f"a board is {kinds}, not {type(board).__name__}")
    return listed(board)


def listed(rows: Iterable[Any]) -> Graph:
    """A multigraph, with the keys that `networkx.MultiGraph` would give its edges."""
    numbers: dict[Node, int] = {}
    counts: Counter[tuple[int, int]] = Counter()
    seen: set[tuple[tuple[int, int], Any]] = set()
    edges: list[Edge] = []
    multiplicities: dict[Edge, Any] = {}
    for number, row in enumerate(rows, 1):
        u, v, key, attributes = parse_row(row, number)
        i, j = numbers.setdefault(u, len(numbers)), numbers.setdefault(v, len(numbers))
        pair = (i, j) if i < j else (j, i)
        if key is None:
            key = counts[pair]
            while (pair, key) in seen:
                key += 1
        elif (pair, key) in seen:
            raise ShannonError(f"edge {number}: {u!r} and {v!r} already have an edge with the key {key!r}")
        counts[pair] += 1
        seen.add((pair, key))
        edges.append((u, v, key))
        if attributes.get("multiplicity") is not None:
            multiplicities[u, v, key] = attributes["multiplicity"]
    return Graph(list(numbers), edges, multiplicities=multiplicities)


def parse_row(row: Any, number: int) -> tuple[Node, Node, Any, dict[Any, Any]]:
    is_row = type(row) is tuple or (isinstance(row, Iterable) and not isinstance(row, str | bytes | Mapping))
    parts = tuple(row) if is_row else ()
    attributes = {}
    if len(parts) > 2 and isinstance(parts[-1], dict):
        parts, attributes = parts[:-1], parts[-1]
    has_key = len(parts) == 3 and not isinstance(row, Set)
    if not (len(parts) == 2 or has_key) or parts[0] is None or parts[1] is None:
        raise ShannonError(f"edge {number}: {row!r} is not (u, v) or (u, v, key)")
    return parts[0], parts[1], parts[2] if has_key else None, attributes


def printable(text: str) -> str:
    return text[:LONGEST_NAME].encode(errors="backslashreplace").decode()


def distinct_names(nodes: Sequence[Node]) -> list[str]:
    """What pictures and messages call the nodes. Those that print alike, as 1 and "1" do, are told apart."""
    names = [printable(str(node)) for node in nodes]
    counts = Counter(names)
    taken = {name for name, count in counts.items() if count == 1}
    for index, node in enumerate(nodes):
        if counts[names[index]] > 1:
            name = printable(repr(node))
            while name in taken:
                name += f" ({index + 1})"
            taken.add(name)
            names[index] = name
    return names


def place(attributes: Mapping[str, Any] | None) -> dict[str, float]:
    """A node's coordinates, if it has any that can be used."""
    if not attributes:
        return {}
    in_plane = [attributes.get("pos"), (attributes.get("x"), attributes.get("y"))]
    on_globe = [(attributes.get(east), attributes.get(north)) for east, north in DEGREES]
    return first_point(in_plane, "x", "y") | first_point(on_globe, "longitude", "latitude")


def first_point(points: Iterable[Any], across: str, up: str) -> dict[str, float]:
    for point in points:
        with suppress(TypeError, ValueError, OverflowError):
            x, y = map(float, point)
            if math.isfinite(x) and math.isfinite(y):
                return {across: x, up: y}
    return {}
