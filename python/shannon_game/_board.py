"""Boards, and the translation between the library's indices and the nodes and edges that the caller knows."""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import Any

from . import _native
from ._errors import ShannonError, warn
from ._graphs import graph_of, printable
from ._options import Options
from ._types import BoardLike, Candidates, Claim, Edge, Move, Node


@dataclass
class Goal:
    """What the caller has named for Maker to join."""

    source: Any = None
    target: Any = None
    connect: Any = None
    connect_all: bool = False

    def __post_init__(self) -> None:
        if (self.source is not None or self.target is not None) + (
            self.connect is not None
        ) + self.connect_all > 1:
            raise ShannonError("give one goal: a source and a target, connect, or connect_all")

    def is_given(self) -> bool:
        return self.connect_all or any(it is not None for it in (self.source, self.target, self.connect))

    def or_declared(self, graph: Mapping[str, Any]) -> "Goal":
        """With what the attributes of a graph add to it."""
        if self.connect_all or self.connect is not None:
            return self
        if not self.is_given() and graph.get("connect"):
            return Goal(connect=graph["connect"])
        return Goal(
            graph.get("sources") if self.source is None else self.source,
            graph.get("targets") if self.target is None else self.target,
        )


class Board:
    """A named board or a file. Its nodes are their names, and the key of an edge is its name."""

    def __init__(self, native: _native.Board) -> None:
        self.native = native

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        return tuple(self.native.vertex_names())

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        nodes = self.nodes
        return tuple((nodes[u], nodes[v], name) for u, v, name in self.native.edges())

    def arrange(self, claim: Claim | None, goal: Goal) -> None:
        """Sets what the players claim and what Maker must join, where that is given."""
        if claim:
            self.native = self.native.with_claim(claim)
        if goal.connect_all:
            self.native = self.native.with_sites(range(self.native.size()[0]))
        elif goal.connect is not None:
            self.native = self.native.with_sites(self._find_terminals("connect", goal.connect))
        elif goal.source is not None or goal.target is not None:
            sources, targets = self.native.terminals()
            self.native = self.native.with_terminals(
                sources if goal.source is None else self._find_terminals("source", goal.source),
                targets if goal.target is None else self._find_terminals("target", goal.target),
            )

    def with_links(self, links: Iterable[Sequence[Node]]) -> "Board":
        return Board(self.native.with_links(self._find_links(links)))

    def find_candidates(self, candidates: Candidates | None) -> list[tuple[int, int, float]] | None:
        """The links that may be added, each as the indices of its ends and its cost."""
        if candidates is None:
            return None
        if isinstance(candidates, str | os.PathLike):
            return _native.read_candidates(self.native, candidates)
        return [self._find_candidate(row, number) for number, row in enumerate(candidates, 1)]

    def moves(self, indices: Iterable[int]) -> tuple[Move, ...]:
        item = self._edge if self.native.claim() == "edges" else self.nodes.__getitem__
        # A pass and Hex's swaps are beyond the items.
        return tuple(item(at) if at < _native.PASS else self.native.item_name(at) for at in indices)

    def move(self, index: int) -> Move:
        return self.moves([index])[0]

    def find_move(self, game: _native.Game, move: Move, is_free: Callable[[int], bool] | None = None) -> int:
        """The index of a move. Without a key, (u, v) is the first free edge between its ends."""
        if self.native.claim() == "vertices":
            return self._find_vertex_move(game, move)
        if isinstance(move, str):
            return game.find_item(move)
        if not isinstance(move, Sequence) or len(move) not in (2, 3):
            raise ShannonError(f"{move!r} is not an edge: write (u, v), (u, v, key) or a name such as 'e1'")
        ends = {self._find_node(move[0]), self._find_node(move[1])}
        if (index := self._find_edge(game, tuple(move), ends)) is not None:
            return index
        between = self._between.get(frozenset(ends), []) if len(move) == 2 else []
        # In a directed graph, (u, v) means an arc from u to v before one from v to u.
        for index in sorted(between, key=lambda index: self._is_reversed(index, move)):
            if game.is_secure() or (is_free(index) if is_free else game.owner(index) is None):
                return index
        kind = "free edge" if between else "edge" if len(move) == 2 else f"edge with the key {move[2]!r}"
        raise ShannonError(f"no {kind} joins {move[0]!r} and {move[1]!r}")

    def stored(self) -> dict[str, Any]:
        """What a pickle needs besides the game's record."""
        return {} if self.native.name() else {"names": self.nodes}

    def _find_links(self, links: Iterable[Sequence[Node]]) -> list[tuple[int, int]]:
        return [(self._find_node(u), self._find_node(v)) for u, v in links]

    def _find_candidate(self, row: Any, number: int) -> tuple[int, int, float]:
        try:
            u, v, cost = [row] if isinstance(row, str) else row
            price = float(cost)
        except (TypeError, ValueError, OverflowError):
            raise ShannonError(f"candidate {number}: {row!r} is not (u, v, cost)") from None
        try:
            return self._find_node(u), self._find_node(v), price
        except ShannonError as error:
            raise ShannonError(f"candidate {number}: {error}") from None

    def _edge(self, index: int) -> Edge:
        u, v, name = self.native.edge(index)
        return self.nodes[u], self.nodes[v], name

    def _find_node(self, node: Node) -> int:
        name = str(node)
        return self._numbers[name] if name in self._numbers else self.native.find_vertex(name)

    def _find_vertex_move(self, game: _native.Game, move: Move) -> int:
        name = str(move)
        return self._numbers[name] if name in self._numbers else game.find_item(name)

    def _find_edge(self, game: _native.Game, edge: Edge, ends: set[int]) -> int | None:
        """The edge that this tuple fully names, if any."""
        if len(edge) == 3 and isinstance(edge[2], str):
            index = game.find_item(edge[2])
            return index if set(self.native.edge(index)[:2]) == ends else None
        return None

    def _is_reversed(self, index: int, ends: Sequence[Node]) -> bool:
        """Whether the edge is written with its ends the other way round."""
        return self.native.edge(index)[0] != self._find_node(ends[0])

    def _find_terminals(self, option: str, terminals: Any) -> list[int]:
        """As with an nbunch in NetworkX, what is a node is that node, and other collections hold nodes."""
        is_many = isinstance(terminals, Iterable) and not isinstance(terminals, str | bytes)
        if is_many and isinstance(terminals, Hashable) and self._has(terminals):
            is_many = False
        elif isinstance(terminals, tuple | frozenset):
            # If none of its parts is a node either, it is most likely a wrong node, such as (9, 9) in a grid.
            is_many = any(map(self._has, terminals))
        nodes = list(terminals) if is_many else [terminals]
        try:
            return [self._find_node(node) for node in nodes]
        except ShannonError as error:
            raise ShannonError(f"{option}: {error}") from None

    def _has(self, node: Any) -> bool:
        try:
            self._find_node(node)
        except ShannonError:
            return False
        return True

    @cached_property
    def _numbers(self) -> dict[Node, int]:
        return {node: index for index, node in enumerate(self.nodes)}

    @cached_property
    def _between(self) -> dict[frozenset[int], list[int]]:
        between = defaultdict(list)
        for index, (u, v, _) in enumerate(self.native.edges()):
            between[frozenset((u, v))].append(index)
        return between


class InfiniteBoard(Board):
    """A board that cannot list its nodes or edges. An edge's name tells its ends."""

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        raise ShannonError(f"{self.native.name()} is infinite, so it cannot list its nodes or edges")

    def find_move(self, game: _native.Game, move: Move, is_free: Callable[[int], bool] | None = None) -> int:
        if isinstance(move, tuple | list) and len(move) in (2, 3):
            return game.find_item(f"{move[0]}--{move[1]}")
        return game.find_item(str(move))

    def _edge(self, index: int) -> Edge:
        name = self.native.item_name(index)
        return *name.split("--"), name

    def _find_node(self, node: Node) -> int:
        return self.native.find_vertex(str(node))


def board_of(native: _native.Board) -> Board:
    return InfiniteBoard(native) if native.is_infinite() else Board(native)


class OwnBoard(Board):
    """The caller's graph, with the caller's own nodes and edges."""

    def __init__(self, native: _native.Board, nodes: Sequence[Node], edges: Sequence[Edge]) -> None:
        super().__init__(native)
        self.nodes, self.edges = tuple(nodes), tuple(edges)

    def stored(self) -> dict[str, Any]:
        return {"nodes": self.nodes, "edges": self.edges}

    def with_links(self, links: Iterable[Sequence[Node]]) -> Board:
        """A link gets the least whole number that is free as its key, if it needs one."""
        pairs = self._find_links(links)
        has_keys = all(len(edge) == 3 for edge in self.edges)
        edges, taken = list(self.edges), set(self.edges)
        for u, v in ((self.nodes[u], self.nodes[v]) for u, v in pairs):
            keys = chain([] if has_keys else [()], ((key,) for key in count(0 if has_keys else 1)))
            edges.append(next((u, v, *key) for key in keys if taken.isdisjoint({(u, v, *key), (v, u, *key)})))
            taken.add(edges[-1])
        return OwnBoard(self.native.with_links(pairs), self.nodes, edges)

    def _edge(self, index: int) -> Edge:
        return self.edges[index]

    def _find_node(self, node: Node) -> int:
        with suppress(KeyError, TypeError):
            return self._numbers[node]
        # The library knows which names are close to one that it lacks.
        alike = self.nodes[self.native.find_vertex(printable(str(node)))]
        raise ShannonError(f"the graph has no node {node!r}; did you mean {alike!r}?")

    def _find_vertex_move(self, game: _native.Game, move: Move) -> int:
        return self._find_node(move)

    def _find_edge(self, game: _native.Game, edge: Edge, ends: set[int]) -> int | None:
        u, v, *key = edge
        return self._edge_numbers.get(edge, self._edge_numbers.get((v, u, *key)))

    @cached_property
    def _edge_numbers(self) -> dict[Edge, int]:
        return {edge: index for index, edge in enumerate(self.edges)}


def open_board(
    board: BoardLike,
    goal: Goal,
    claim: Claim | None,
    options: Options,
    columns: tuple[str, str] | None,
) -> tuple[Board, _native.Game | None]:
    """The board with its terminals, and the game if it is a saved one."""
    opened: Board
    if isinstance(board, str) and _native.Board.is_name(board) and not os.path.isfile(board):
        opened = board_of(_native.Board.named(board))
    elif isinstance(board, str | os.PathLike):
        native, game, notes = _native.read_file(board, options, columns)
        warn(f"{os.fspath(board)}: {note}" for note in notes)
        opened = board_of(native)
        if game:
            return opened, game
    else:
        graph = graph_of(board)
        native, edges = graph.read(dict(options).get("parallel"))
        opened = OwnBoard(native, graph.nodes, edges)
        goal = goal.or_declared(graph.attributes)
        claim = claim or graph.attributes.get("claim")
    opened.arrange(claim, goal)
    return opened, None
