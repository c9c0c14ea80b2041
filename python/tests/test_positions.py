"""Files, named boards, answers and errors, set beside the command line's."""

import json
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import networkx as nx
import pytest

import shannon_game as sg


def test_a_file_gets_the_command_lines_answers(shannon, ferries, tmp_path):
    with pytest.warns(sg.ShannonWarning, match="header"):
        position = sg.Position(ferries, "Harbour", "Lighthouse")
    options = ["-s", "Harbour", "-t", "Lighthouse", "--json"]
    answer, expected = (
        position.solve(certificate=True),
        json.loads(shannon("solve", ferries, *options).stdout),
    )
    assert (answer.winner, answer.outcome, answer.method) == ("maker", "first", "lehman")
    assert answer.move[2] == expected["move"]
    winning = json.loads(shannon("moves", ferries, *options).stdout)["winning"]
    assert [key for _, _, key in position.moves().winning] == winning
    assert position.edges[0] == ("Harbour", "North Pier", "e1")

    proof = tmp_path / "proof.txt"
    proof.write_text(answer.certificate)
    assert json.loads(shannon("verify", ferries, proof, *options).stdout)["valid"]
    assert position.verify(proof) == position.verify(str(proof)) == sg.Verdict(winner="maker", assumptions=())


def test_labels_name_the_nodes_of_a_file_with_ids_where_they_repeat(tmp_path):
    path = tmp_path / "towns.gml"
    nodes = "".join(f'node [ id {id} label "{label}" ]' for id, label in enumerate(["Oslo", "York", "York"]))
    path.write_text(f"graph [ {nodes} edge [ source 0 target 2 ] ]")
    assert sg.Position(path, "Oslo", 2).nodes == ("Oslo", "York (id 1)", "York (id 2)")
    assert sg.solve(path, 0, 2).move == ("Oslo", "York (id 2)", "e1")
    with pytest.raises(sg.ShannonError, match="2 vertices have the label"):
        sg.Position(path, "Oslo", "York")


def test_edges_of_named_boards_go_by_name_or_by_ends():
    start = sg.Position("bridgit:3")
    edge = start.after("c3").maker[0]
    assert edge == ("x2y2", "x3y2", "c3")
    assert start.after(edge) == start.after(("x3y2", "x2y2")) == start.after("c3") != start
    assert nx.MultiGraph(start.edges).number_of_edges() == 13
    with pytest.raises(sg.ShannonError, match="no edge with the key 'a1' joins"):
        start.after(("x2y2", "x3y2", "a1"))


def test_positions_are_equal_however_they_were_reached():
    start = sg.Position("bridgit:3")
    same = [start.after("a1", "c3", "e5"), start.after("e5", "c3", "a1")]
    same.append(sg.Position("bridgit:3", maker=["a1", "e5"], breaker=["c3"], first="breaker"))
    assert len(set(same)) == 1
    assert len({start, sg.Position("bridgit:3", bias=(1, 2)), sg.Position("bridgit:3", first="breaker")}) == 3
    assert sg.Position([("s", "t", 1)]) != sg.Position([("s", "t", 2)])


def test_each_method_is_reached():
    assert sg.solve("tri:1000x6", bias=(5, 5)).method == "theorem"
    position = sg.Position("tri:4x4", bias=(1, 2))
    answer = position.solve(certificate=True, threads=1)
    assert (answer.winner, answer.method, answer.outcome) == ("maker", "search", None)
    assert position.verify(answer.certificate).winner == "maker"
    assert set(sg.Position("hex:3").moves().winning) == {"c1", "a2", "b2", "c2", "a3"}


def test_a_search_that_runs_out_of_time_is_undecided():
    position = sg.Position("tri:9x6", bias=(2, 3))
    answer = position.solve(time_limit=0.01, certificate=True)
    assert (answer.winner, answer.move, answer.certificate) == (None, None, None)
    assert position.moves(time_limit=0.01).undecided


def test_a_certificate_of_another_position_is_rejected():
    certificate = sg.solve("bridgit:3", certificate=True).certificate
    with pytest.raises(sg.CertificateError, match=r"^line \d+: "):
        sg.Position("bridgit:3", first="breaker").verify(certificate)


@pytest.mark.parametrize(
    ("board", "options", "flags"),
    [
        ("bridgit:0", {}, []),
        ("brigit:5", {}, []),
        ("hex:3", {"method": "lehman"}, ["--method", "lehman"]),
        ("missing.gml", {}, []),
        ("broken.gml", {}, []),
    ],
)
def test_errors_have_the_command_lines_words(shannon, tmp_path, monkeypatch, board, options, flags):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.gml").write_text("graph [\n node [ id 1 ]\n edge [ source 1 target 2 ]\n]")
    with pytest.raises(FileNotFoundError if board == "missing.gml" else sg.ShannonError) as raised:
        sg.solve(board, **options)
    assert shannon("solve", board, *flags).stderr == f"error: {raised.value}\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *[({"bias": bias}, "a bias is") for bias in [(0, 1), (-1, 1), (1.5, 1), (1, 2**40), 2, "1,2"]],
        ({"first": "me"}, "not a side"),
        ({"claim": "faces"}, "edges, vertices"),
        ({"maker": ["z9"]}, "maker: the board has no edge"),
        ({"maker": ["a1"], "breaker": ["a1"]}, "Maker already has a1"),
        ({"maker": [7]}, "7 is not an edge"),
        ({"swap": True}, "swap rule needs"),
        ({"response": 0}, "response"),
        ({"method": "guess"}, "not a method"),
        ({"time_limit": -1}, "time_limit"),
        ({"time_limit": float("nan")}, "time_limit"),
        ({"memory_limit": 8}, "memory_limit"),
        ({"threads": 0}, "threads"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(sg.ShannonError, match=message):
        sg.solve("bridgit:3", **options)


def test_positions_show_themselves_and_nodes_stay_text():
    label = "<script>&"
    position = sg.Position([("s", label), (label, "t")]).after(("s", label))
    picture = ElementTree.fromstring(position._repr_svg_())
    assert label in "".join(picture.itertext())
    assert [part.get("class").split()[0] for part in picture.iterfind(".//*[@data-item]")] == [
        "maker",
        "free",
    ]
    assert sg.Position("bridgit:3").svg("winning", "pairs") != sg.Position("bridgit:3").svg()
    with pytest.raises(sg.ShannonError, match="glitter"):
        position.svg("glitter")


def test_a_graph_is_drawn_at_its_own_places():
    graph = nx.path_graph("sat")
    nx.set_node_attributes(graph, {"s": (0, 0), "a": (0, 5), "t": (5, 5)}, "pos")
    vertices = ElementTree.fromstring(sg.Position(graph).svg()).iterfind(".//*[@data-vertex]")
    at = {vertex.get("data-vertex"): vertex.get("data-at").split() for vertex in vertices}
    assert (at["s"][0], at["t"][1]) == tuple(at["a"])


def test_a_board_too_large_to_draw_shows_as_text():
    position = sg.Position("bridgit:300")
    assert position._repr_svg_() is None
    assert repr(position) == "<Position on bridgit:300, maker to move>"


def test_the_extras_are_optional():
    code = """
import sys
sys.modules.update(dict.fromkeys(["networkx", "numpy", "pettingzoo", "dask", "distributed"]))
import shannon_game
print(shannon_game.solve([("s", "t")]).winner)
import shannon_game.env
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert result.stdout == "maker\n"
    assert "its extra [pettingzoo]" in result.stderr


def test_a_turn_may_be_under_way():
    path = [("s", "a"), ("a", "b"), ("b", "t")]
    answer = sg.solve(path, bias=(3, 2))
    assert ([edge[:2] for edge in answer.turn], answer.move) == (path, answer.turn[0])
    position = sg.Position(path, bias=(3, 2), moves_left=2)
    assert (position.solve().winner, position.solve().turn) == ("breaker", None)
    assert pickle.loads(pickle.dumps(position)).moves_left == 2
    with pytest.raises(sg.ShannonError, match="a whole turn is 3"):
        sg.Position(path, bias=(3, 2), moves_left=4)


def test_thresholds():
    rows = sg.Position("tri:4x3").thresholds(range(1, 3))
    assert [(row.p, row.maker_up_to, row.breaker_from) for row in rows] == [(1, 1, 2), (2, None, None)]
