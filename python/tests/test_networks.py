import pickle

import networkx as nx
import pytest

import shannon_game as sg


def test_sites_are_the_callers_nodes():
    grid = nx.grid_2d_graph(3, 3)
    position = sg.Position(grid, connect=[(0, 0), (1, 1), (2, 2)])
    assert position.sites == ((0, 0), (1, 1), (2, 2))
    assert position != sg.Position(grid, connect_all=True)
    answer = position.solve(certificate=True)
    assert position.verify(answer.certificate).winner == answer.winner == "breaker"
    assert pickle.loads(pickle.dumps(position)) == position
    assert sg.solve(nx.complete_graph(4), connect_all=True).outcome == "maker"


def test_a_game_on_all_nodes_ends_with_a_spanning_tree():
    game, player = sg.Game(nx.complete_graph(5), connect_all=True, first="breaker"), sg.Player()
    while not game.winner:
        game.play(player.choose(game))
    tree = nx.Graph(game.position.maker)
    assert len(tree) == 5
    assert nx.is_connected(tree)


def test_one_goal_only():
    with pytest.raises(sg.ShannonError, match="one goal"):
        sg.Position(nx.path_graph(3), 0, 2, connect_all=True)
    with pytest.raises(sg.ShannonError, match="connect: "):
        sg.Position(nx.path_graph(3), connect=[0, 1, 7])


def test_critical_edges_are_those_that_change_the_outcome():
    graph = nx.complete_graph(5)
    graph.add_edges_from([("far", 0), ("far", 1)])
    found = sg.critical(graph)
    assert (found.outcome, found.edges) == ("maker", ((0, "far"), (1, "far")))
    assert sg.critical(graph, 2, 3).edges == ()
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiGraph])
def test_links_are_measured_on_the_globe_and_make_it_safe(kind):
    ring = nx.cycle_graph(4, kind)
    for node, (lon, lat) in enumerate([(179, 0), (-179, 0), (-179, 2), (179, 2)]):
        ring.add_node(node, lon=lon, lat=lat)
    found = sg.reinforce(ring)
    assert (sorted(found.links), round(found.cost), found.cheapest) == ([(0, 2), (1, 3)], 629, True)
    safe = sg.Position(ring, connect_all=True, maker=[(0, 1)]).with_links([*found.links, (0, 1)])
    assert (safe.solve().outcome, len(set(safe.edges)), len(safe.maker)) == ("maker", 7, 1)
    assert pickle.loads(pickle.dumps(safe)) == safe
    assert "s-one" in sg.Position(ring, connect_all=True).svg("links", "blocks", "critical")


def test_candidates_come_as_rows_or_as_a_file(tmp_path):
    path, file = nx.path_graph("abc"), tmp_path / "offers.csv"
    file.write_text("source,target,cost\na,b,1\nb,c,2\na,c,5\n")
    for candidates in [file, str(file), [("a", "b", 1), ("b", "c", 2), ("a", "c", 5)]]:
        found = sg.reinforce(path, candidates=candidates)
        assert (found.links, found.costs, found.cost) == ((("a", "b"), ("b", "c")), (1, 2), 3)
    assert sg.reinforce(path, candidates=[]).links is None
    for row in [("a", "x", 1), ("a", "b"), ("a", "b", -1), ("a", "a", 1), "ab1"]:
        with pytest.raises(sg.ShannonError, match="candidate 2: "):
            sg.reinforce(path, candidates=[("a", "c", 1), row])
    file.write_text("source,target,cost\na,b,dear\n")
    with pytest.raises(sg.ShannonError, match=r"offers\.csv: line 2"):
        sg.reinforce(path, candidates=file)
