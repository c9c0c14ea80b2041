"""Observations and their spaces. The library writes rows and planes; a graph is made from the rows."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._position import Position

Array: TypeAlias = NDArray[Any]
Observation: TypeAlias = Array | dict[str, Array]


def rows_space(shape: list[int], most_moves: int) -> spaces.Box:
    return spaces.Box(
        0, np.tile(np.array([1, 1, 1, most_moves], dtype=np.int32), (shape[0], 1)), dtype=np.int32
    )


def planes_space(shape: list[int], most_moves: int) -> spaces.Box:
    most = np.ones(shape, dtype=np.int8)
    most[-1] = min(most_moves, np.iinfo(np.int8).max)
    return spaces.Box(0, most, dtype=np.int8)


class Graph:
    """Edge lists, with each edge once in either direction, and features of the nodes and the edges."""

    def __init__(self, start: Position, items: list[int], most_moves: int) -> None:
        board = start._board.native
        ends = np.array(board.ends(), dtype=np.int64).T
        self._edge_index = np.ascontiguousarray(np.concatenate([ends, ends[::-1]], axis=1))
        self._items, self._claims_edges, self._most_moves = (
            np.array(items),
            board.claim() == "edges",
            most_moves,
        )
        # Ours, theirs, free, a source, a target, whether we are Maker, and our moves left.
        self._nodes = np.zeros((board.size()[0], 7), dtype=np.float32)
        for column, terminals in zip((3, 4), board.terminals(), strict=True):
            self._nodes[terminals + board.sites(), column] = 1

    def space(self) -> spaces.Dict:
        most, count = np.ones_like(self._nodes), self._edge_index.shape[1]
        most[:, -1] = self._most_moves
        return spaces.Dict(
            nodes=spaces.Box(np.zeros_like(most), most),
            edges=spaces.Box(0, 1, (count, 3)),
            edge_index=spaces.Box(0, len(most) - 1, (2, count), dtype=np.int64),
        )

    def of(self, rows: Array) -> dict[str, Array]:
        """The graph of one game's rows, or the graphs of a batch."""
        batch, owned = rows.shape[:-2], rows[..., : len(self._items), :2]
        owners = np.concatenate([owned, 1 - owned.sum(axis=-1, keepdims=True)], axis=-1, dtype=np.float32)
        nodes = np.tile(self._nodes, (*batch, 1, 1))
        nodes[..., 5:] = rows[..., :1, 2:]
        if self._claims_edges:
            edges = np.concatenate([owners, owners], axis=-2)
        else:
            edges = np.zeros((*batch, self._edge_index.shape[1], 3), dtype=np.float32)
            nodes[..., self._items, :3] = owners
        return {"nodes": nodes, "edges": edges, "edge_index": np.tile(self._edge_index, (*batch, 1, 1))}
