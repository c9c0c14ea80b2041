"""What helps a player to learn from a game, and limits that repeat."""

import math
import pickle
from functools import cache

import networkx as nx
import pytest

import shannon_game as sg


def played(board, *moves, **options):
    return sg.Game(sg.Position(board, **options).after(*moves))


def test_a_saved_game_is_retried_from_any_move_and_is_not_lost(tmp_path):
    path, moves = tmp_path / "match.game", ["c3", "a1", "e5"]
    played("bridgit:3", *moves).save(path)
    for count in range(4):
        assert sg.Position(path, after=count) == sg.Position("bridgit:3").after(*moves[:count])
    assert sg.solve(path, after=0).outcome == "first"
    retry = sg.Game(path, after=1)
    retry.play("a3")
    retry.save(path)
    assert [len(sg.Game(file).history) for file in sorted(tmp_path.iterdir())] == [2, 3]
    for board, count in (path, 3), (path, -1), ("bridgit:3", 0):
        with pytest.raises(sg.ShannonError, match="after: "):
            sg.Position(board, after=count)


@cache
def fewest_turns(position, side):
    if position.winner:
        return 0 if position.winner == side else math.inf
    later = [fewest_turns(position.after(move), side) for move in position.legal_moves]
    return 1 + min(later) if position.to_move == side else max(later)


@pytest.mark.parametrize("seed", range(10))
def test_the_fastest_win_is_that_of_minimax(seed):
    position = sg.Position(nx.gnm_random_graph(5, 7, seed), 0, 4, first=["maker", "breaker"][seed % 2])
    answer = position.solve(fastest=True)
    assert answer.turns == fewest_turns(position, answer.winner)
    assert not answer.move or fewest_turns(position.after(answer.move), answer.winner) == answer.turns - 1
    assert position.solve().turns is None


def test_a_review_notes_an_ignored_threat_in_a_lost_game():
    game = played("hex:4", "a1", "d1", "a2", "d2", "a3", "d3")
    grade = game.review()[-1]
    assert (grade.verdict, grade.ignored_threat) == ("lost", ("a4",))


def test_a_review_is_written_as_sgf_but_never_over_a_game(tmp_path):
    game, path = played("hex:3", "a1", "b2"), tmp_path / "review.sgf"
    for _ in range(2):
        assert game.review(sgf=path)[0].refutation == ("b2",)
    assert "BLUNDER" in path.read_text()
    with pytest.warns(sg.ShannonWarning, match="not the variations"):
        assert sg.Game(path).history == game.history
    game.save(tmp_path / "game.sgf")
    with pytest.raises(OSError, match="is not a review"):
        game.review(sgf=tmp_path / "game.sgf")
    with pytest.raises(sg.ShannonError, match="only games of Hex"):
        played("bridgit:3", "a1").review(sgf=path)


def test_the_carrier_is_drawn_if_the_search_finds_it():
    position = sg.Position("hex:6").after("a2")
    assert len(position.svg("carrier")) > len(position.svg("carrier", node_limit=1))


def test_a_node_limit_stops_every_search(tmp_path):
    hard, limit = sg.Position("tri:9x6", bias=(2, 3)), {"node_limit": 200}
    assert sg.solve(hard, **limit).winner is None
    assert hard.moves(**limit).undecided
    [row] = hard.thresholds(2, **limit)
    assert row.maker_up_to < 3 < row.breaker_from
    assert [grade.verdict for grade in sg.Game(hard.after("a1")).review(**limit)] == ["undecided"]
    table = sg.sweep("tri", m=9, n=6, p=2, q=3, out=tmp_path / "table.csv", **limit)
    assert table.rows[0]["winner"] not in ("maker", "breaker")
    players = [sg.Player(**limit), pickle.loads(pickle.dumps(sg.Player(**limit)))]
    assert len({player.choose(hard) for player in players}) == 1
    assert not players[0].is_proved
    with pytest.raises(sg.ShannonError, match="node_limit"):
        hard.solve(node_limit=1.5)


def test_a_varied_player_chooses_among_all_the_winning_moves():
    position = sg.Position("hex:3")
    assert {sg.Player(vary=True, seed=seed).choose(position) for seed in range(60)} <= set(
        position.moves().winning
    )
    position = sg.Position("bridgit:4")
    chosen = {sg.Player(vary=True, seed=seed).choose(position) for seed in range(300)}
    assert chosen == set(position.moves().winning)
