import json
import pickle
from pathlib import Path

import networkx as nx
import pytest

import shannon_game as sg

SAMPLES = Path(__file__).parents[2] / "crates" / "game" / "tests" / "samples"

pytestmark = pytest.mark.filterwarnings("ignore::shannon_game.ShannonWarning")


@pytest.mark.parametrize(
    ("file", "kind", "choice", "edges"),
    [
        ("graphs-3/zero_weight.csv", "zero", {"columns": [1, 2]}, 3),
        ("graphs-3/dutch_header.csv", "header", {"header": True}, 2),
        ("graphs-3/letter_case.csv", "names", {"exact_names": True}, 3),
        ("graphs-3/dos_cyrillic.csv", "encoding", {"encoding": "windows-1252"}, 3),
    ],
)
def test_a_doubt_names_the_keywords_that_settle_it(file, kind, choice, edges):
    with pytest.raises(sg.DoubtError, match=r"line \d+: .*; to settle it, give \w+=") as raised:
        sg.Position(SAMPLES / file)
    for doubt in raised.value, pickle.loads(pickle.dumps(raised.value)):
        assert (doubt.kind, doubt.choices[0]) == (kind, choice)
        assert "--" not in str(doubt)
    assert len(sg.Position(SAMPLES / file, **choice).edges) == edges


def test_columns_are_headings_or_numbers():
    for columns in ("from", "to"), (3, 4), "from, to":
        position = sg.Position(SAMPLES / "graphs-3" / "years.csv", 1990, 2001, columns=columns)
        assert position.nodes == ("1990", "2001", "1995", "2003")
    with pytest.raises(sg.ShannonError, match="name two"):
        sg.Position(SAMPLES / "graphs-3" / "years.csv", columns=["from"])


@pytest.mark.parametrize(
    "write", [nx.write_gml, nx.write_graphml, nx.write_gexf, nx.write_pajek, nx.write_adjlist]
)
def test_what_networkx_writes_gives_the_answers_of_the_graph_itself(write, tmp_path):
    graph = nx.relabel_nodes(nx.gnm_random_graph(9, 15, seed=1), lambda node: str(9 - node))
    path = tmp_path / f"graph.{write.__name__.removeprefix('write_')}"
    write(graph, path)
    for source, target in nx.complete_graph(graph).edges:
        assert sg.solve(path, source, target).outcome == sg.solve(graph, source, target).outcome


def test_networkx_loads_the_json_that_convert_writes(shannon):
    data = json.loads(shannon("convert", "bridgit:3", "--to", "json").stdout)
    version = tuple(map(int, nx.__version__.split(".")[:2]))
    keyword = "link" if version < (3, 4) else "edges"
    assert nx.node_link_graph(data, **{keyword: "edges"}).number_of_edges() == 13


def test_an_arc_and_its_mirror_are_one_edge():
    streets = nx.DiGraph(["sa", "as", "at", "ta", "st"])
    assert sg.Position(streets).edges == (("s", "a"), ("s", "t"), ("a", "t"))
    assert len(sg.Position(streets, parallel="keep").edges) == 5


def test_a_multiplicity_is_so_many_edges():
    rows = [("s", "a", {"multiplicity": 2}), ("a", "t", {"weight": 2}), ("s", "t", {"multiplicity": 0})]
    position = sg.Position(nx.Graph(rows))
    assert position.edges == (("s", "a", 0), ("s", "a", 1), ("a", "t"))
    assert position.after(("s", "a"), ("a", "s")).breaker == (("s", "a", 1),)
    assert sg.Position(rows).edges == (("s", "a", (0, 0)), ("s", "a", (0, 1)), ("a", "t", 0))
    assert len(sg.Position(rows, parallel="keep").edges) == 3
    with pytest.raises(sg.DoubtError, match="parallel='keep'"):
        sg.Position([("s", "t", {"multiplicity": "many"})])
