"""Each kind of observation, against one that is built from the position."""

import networkx as nx
import numpy as np
import pytest

import shannon_game as sg
from shannon_game.env import ShannonEnv

LATTICES = [
    *map(
        sg.Position,
        ["bridgit:3", "hex:4x3", "tri-tips:3x3", "honeycomb:4x3", "tri-ball:2", "honeycomb-ball:3"],
    ),
    sg.Position("hex:3", swap=True),
    sg.Position("tri:4x3", bias=(2, 3)),
    sg.Position("square:5x3", claim="vertices"),
]
GRAPHS = [
    sg.Position([("s", "a"), ("s", "a"), ("a", "a"), ("a", "t"), ("t", "b"), ("b", "s")]),
    sg.Position(nx.petersen_graph(), [0, 1], 8, claim="vertices"),
    sg.Position(nx.complete_graph(5), connect=[0, 2, 4]),
]


def views(start, observation):
    """For both agents at each step of a random game: the observation, the owners and the turn."""
    env, rng = ShannonEnv(start, observation=observation), np.random.default_rng(0)
    env.reset()
    while True:
        position = env.game.position
        for agent, other in ("maker", "breaker"), ("breaker", "maker"):
            ours, theirs, seen = getattr(position, agent), getattr(position, other), env.observe(agent)
            is_up = position.to_move == agent and not position.winner
            assert seen in env.observation_space(agent)
            assert seen["action_mask"].tolist() == [
                is_up and move in position.legal_moves for move in env.moves
            ]
            items = [move for move in env.moves if move != "swap-pieces"]
            owners = [[move in ours, move in theirs, move not in ours + theirs] for move in items]
            yield env, seen["observation"], owners, [agent == "maker", position.moves_left * is_up]
        if position.winner:
            return
        env.step(rng.choice(np.flatnonzero(env.last()[0]["action_mask"])))


@pytest.mark.parametrize("start", LATTICES + GRAPHS)
def test_rows(start):
    for _, rows, owners, turn in views(start, "rows"):
        assert rows.tolist()[: len(owners)] == [owner[:2] + turn for owner in owners]


@pytest.mark.parametrize("start", LATTICES)
def test_planes(start):
    for env, planes, owners, turn in views(start, "planes"):
        assert planes[:3, env.cells[:, 0], env.cells[:, 1]].T.tolist() == owners
        assert planes[:3].sum() == len(owners)
        assert [np.unique(plane).tolist() for plane in planes[3:]] == [[value] for value in turn]


def test_a_cell_is_where_its_name_says():
    env = ShannonEnv("hex:4x3", observation="planes")
    assert env.observation_space("maker")["observation"].shape == (5, 3, 4)
    assert env.cells[env.moves.index("d2")].tolist() == [1, 3]


@pytest.mark.parametrize("start", LATTICES + GRAPHS)
def test_graphs(start):
    ends = [edge[:2] for edge in start.edges]
    goal = [[node in side + start.sites for side in (start.sources, start.targets)] for node in start.nodes]
    for env, graph, owners, turn in views(start, "graph"):
        pairs = [(start.nodes[u], start.nodes[v]) for u, v in graph["edge_index"].T]
        assert pairs == ends + [(v, u) for u, v in ends]
        assert graph["nodes"][:, 3:].tolist() == [marks + turn for marks in goal]
        if env.moves[0] in start.edges:
            assert (graph["edges"].tolist(), graph["nodes"][:, :3].sum()) == (owners * 2, 0)
        else:
            assert [start.nodes[index] for index in env.indices] == list(env.moves[: len(owners)])
            assert graph["nodes"][env.indices, :3].tolist() == owners
            assert (graph["nodes"][:, :3].sum(), graph["edges"].sum()) == (len(owners), 0)
