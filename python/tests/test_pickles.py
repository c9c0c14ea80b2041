import pickle
from pathlib import Path

import networkx as nx
import pytest

import shannon_game as sg

SAMPLE = Path(__file__).parent / "samples" / "1.pickle"


def test_version_1_still_loads():
    """Never write the sample anew: it stands for the pickles that users keep."""
    stored = pickle.loads(SAMPLE.read_bytes())
    graph = nx.MultiGraph([(1, "1"), (1, "1"), ("1", (2, 3), "bridge")])
    graph.add_node(frozenset({4}))
    assert stored["own"] == sg.Position(graph, 1, (2, 3), breaker=[(1, "1", 0)], bias=(2, 1)).after((1, "1"))
    assert stored["own"].solve().move == ("1", (2, 3), "bridge")
    assert stored["named"] == sg.Position("hex:3", swap=True).after("b2")
    assert stored["game"].history == [("maker", ("x2y2", "x3y2", "c3"))]
    answer = stored["answer"]
    assert (answer.winner, answer.outcome, answer.method, answer.move) == ("maker", "first", "lehman", (0, 1))
    assert sg.Position(nx.cycle_graph(4), 0, 1).verify(answer.certificate) == stored["verdict"]
    assert stored["moves"] == sg.Moves(winning=((0, 1),), undecided=())
    assert stored["grade"] == sg.Grade(side="maker", move=(2, 3), verdict="blunder", winning=((0, 1),))
    assert repr(stored["player"]) == repr(sg.Player("lehman", seed=7, slip_rate=0.5, time_limit=2))
    assert stored["table"].rows[0]["winner"] == "breaker"


def test_files_keep_the_names_that_they_had_in_version_1():
    stored = pickle.loads(SAMPLE.with_name("1-files.pickle").read_bytes())
    for position in stored["position"], pickle.loads(pickle.dumps(stored["position"])):
        assert (position.nodes, position.sources) == (("0", "1", "2", "4"), ("0",))
        assert position.after(stored["move"][:2]).breaker == (stored["move"],) == (("1", "2", "e2"),)
    assert stored["game"].history == [("maker", ("s", "a", "e1"))]


def test_version_2_still_loads():
    position = pickle.loads(SAMPLE.with_name("2.pickle").read_bytes())
    assert position.nodes == ("West", "Relay (id 1)", "Relay (id 2)", "East")
    assert position.maker == (("West", "Relay (id 1)", "e1"),)


def test_an_environment_of_release_1_goes_on():
    stored = pickle.loads(SAMPLE.with_name("1-env.pickle").read_bytes())
    env = stored["midway"]
    assert [side for side, _ in env.game.history] == ["maker", "breaker"]
    assert (env.game.history[0][1][2], env.infos["maker"]["verdict"]) == ("c3", "keeps")
    assert env.render() == str(env.game)
    while not env.terminations["maker"]:
        env.step(env.winning_actions()[0])
    assert (env.last()[1], env.infos["maker"]["verdict"]) == (1, "keeps")
    assert stored["ended"].last()[1:3] == (-1, True)
    assert not stored["ended"].last()[0]["action_mask"].any()
    stored["unused"].reset()
    assert (stored["unused"].moves, stored["unused"].agents) == ((1, 2), ["maker", "breaker"])


def test_environments_of_version_2_go_on():
    for env in pickle.loads(SAMPLE.with_name("2-envs.pickle").read_bytes()):
        if hasattr(env, "num_envs"):
            assert len(env.game(1).history) == 4
            assert env.step(env.winning_masks().argmax(axis=1))[4]["verdict"].tolist() == ["keeps"] * 2
        else:
            assert len(env.game.history) == 4
            env.step(env.winning_actions()[0])
            assert env.game.review()[4].verdict == "keeps"


def test_a_later_version_is_refused(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr("shannon_game._stored.VERSION", 3)
        pickles = [pickle.dumps(thing) for thing in (sg.Position("hex:2"), sg.solve("hex:2"))]
    for stored in pickles:
        with pytest.raises(sg.ShannonError, match="has version 3, and this release reads up to 2"):
            pickle.loads(stored)


def test_a_position_outlives_its_file(tmp_path):
    path = tmp_path / "graph.gml"
    nx.write_gml(nx.cycle_graph("sabt"), path)
    position = sg.Position(path, bias=(2, 2)).after(("s", "a"))
    stored = pickle.dumps(position)
    path.unlink()
    assert pickle.loads(stored) == position
    assert pickle.loads(stored).moves_left == 1


def test_a_game_keeps_its_history_and_its_pass():
    game = sg.Game("square:6x4", bias=(3, 1), response=2)
    game.play("a1")
    game.pass_turn()
    loaded = pickle.loads(pickle.dumps(game))
    assert (loaded.position, loaded.history) == (game.position, game.history)


def test_errors_can_cross_processes():
    with pytest.raises(sg.ShannonError) as raised:
        sg.Position("hex:0")
    assert repr(pickle.loads(pickle.dumps(raised.value))) == repr(raised.value)
