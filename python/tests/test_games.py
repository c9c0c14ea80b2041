import copy
import json

import networkx as nx
import pytest

import shannon_game as sg


def play_out(game, maker, breaker):
    while not game.winner:
        game.play((maker if game.to_move == "maker" else breaker).choose(game))
    return game


@pytest.mark.parametrize("strategy", ["auto", "lehman", "pairing"])
@pytest.mark.parametrize("first", ["maker", "breaker"])
def test_the_engine_wins_bridgit_when_it_starts(strategy, first):
    for seed in range(5):
        players = sg.Player(strategy), sg.Player(slip_rate=0.3, seed=seed)
        game = play_out(sg.Game("bridgit:4", first=first), *(players if first == "maker" else players[::-1]))
        assert game.winner == first
        assert {grade.verdict for grade in game.review() if grade.side == first} == {"keeps"}


def test_makers_edges_join_the_terminals_in_the_callers_graph():
    graph = nx.MultiGraph(nx.triangular_lattice_graph(4, 6))
    game = play_out(sg.Game(graph, (1, 1), (2, 3)), sg.Player(), sg.Player("random", seed=1))
    assert nx.has_path(graph.edge_subgraph(game.position.maker), (1, 1), (2, 3))


def test_equal_seeds_give_equal_games():
    def history(seed):
        player = sg.Player("random", seed=seed)
        return play_out(sg.Game("bridgit:5"), player, player).history

    assert history(1) == history(1) != history(2)


def test_a_timed_player_gets_its_time_for_each_move():
    player = sg.Player("search", time_limit=0.01)
    game = sg.Game("tri:9x6", bias=(2, 3))
    for side, left in [("maker", 2), ("maker", 1), ("breaker", 3)]:
        assert (game.to_move, game.moves_left) == (side, left)
        game.play(player.choose(game))


def test_review_names_the_moves_that_would_have_won():
    game = sg.Game(nx.cycle_graph(4), 0, 1)
    for move in [(2, 3), (1, 0), (1, 2)]:
        game.play(move)
    assert game.review() == [
        sg.Grade(
            side="maker",
            move=(2, 3),
            verdict="blunder",
            winning=((0, 1),),
            refutation=((0, 1),),
            missed_win=((0, 1),),
        ),
        sg.Grade(side="breaker", move=(0, 1), verdict="keeps", winning=()),
        sg.Grade(side="maker", move=(1, 2), verdict="lost", winning=()),
    ]


def test_positions_and_copies_do_not_follow_the_game():
    start = sg.Position("bridgit:3")
    game = sg.Game(start)
    game.play("c3")
    seen, twin = game.position, copy.copy(game)
    game.play("a1", side="maker")
    assert [len(state.maker) for state in (start, seen, twin.position, game.position)] == [0, 1, 1, 2]
    game.undo()
    assert game.position == seen
    game.undo()
    with pytest.raises(sg.ShannonError, match="no move to take back"):
        game.undo()


def test_a_finished_game_has_no_moves():
    game = sg.Game([("s", "t"), ("s", "t")])
    game.play(("s", "t"))
    assert (game.winner, game.legal_moves) == ("maker", ())
    for refused in [lambda: game.play(("s", "t")), lambda: sg.Player().choose(game)]:
        with pytest.raises(sg.ShannonError, match="the game is over"):
            refused()


def test_saved_games_go_to_the_command_line_and_back(shannon, tmp_path):
    path, player = tmp_path / "match.game", sg.Player("random", seed=3)
    game = play_out(sg.Game("bridgit:3"), player, player)
    game.save(path)
    reviewed = json.loads(shannon("review", path, "--json").stdout)["moves"]
    assert [move["verdict"] for move in reviewed] == [grade.verdict for grade in game.review()]
    assert sg.Game(path).history == game.history
    with pytest.raises(sg.ShannonError, match="its own terminals, rules and moves"):
        sg.Position(path, bias=(2, 2))


def test_saving_replaces_no_other_kind_of_file(tmp_path):
    path = tmp_path / "thesis.tex"
    path.write_text("years of work")
    with pytest.raises(OSError, match="not a saved game"):
        sg.Game("hex:3").save(path)
    assert path.read_text() == "years of work"


def test_saving_keeps_a_different_game(tmp_path):
    path = tmp_path / "match.game"
    for move in ["a1", "c3"]:
        game = sg.Game("hex:3")
        game.play(move)
        game.save(path)
    game.play("b2")
    game.save(path)
    assert sg.Game(path).history == game.history
    assert [sg.Game(copy).history for copy in tmp_path.glob("*.bak")] == [[("maker", "a1")]]


def test_a_resumed_game_keeps_its_comments(tmp_path):
    path = tmp_path / "lesson.sgf"
    path.write_text("(;GM[11]SZ[3];B[b2]C[the centre wins])")
    game = sg.Game(path)
    game.play("a1")
    game.save(path)
    assert "the centre wins" in path.read_text()
    assert sg.Game(path).history == game.history
    with pytest.warns(UserWarning, match="lesson"):
        sg.Game("hex:4").save(path)
    assert sg.Game(path).history == game.history


def test_a_review_flags_moves_out_of_turn():
    game = sg.Game("bridgit:3")
    game.play("a1")
    game.play("c1", side="maker")
    assert [grade.out_of_turn for grade in game.review()] == [False, True]


def test_a_player_says_whether_its_move_is_proved():
    players = sg.Player(), sg.Player("random")
    for player in players:
        player.choose(sg.Game("bridgit:3"))
    assert [player.is_proved for player in players] == [True, False]


def test_the_swap_rule():
    position = sg.Position("hex:3", swap=True).after("b2")
    assert position.legal_moves[-1] == position.solve().move == sg.Player().choose(position) == "swap-pieces"
    assert position.after("swap").breaker == ("b2",)


def test_passes_in_a_response_game():
    game = sg.Game("square:6x4", bias=(3, 1), response=2)
    game.play("a1")
    game.pass_turn()
    assert (game.to_move, game.moves_left) == ("breaker", 2)
    game.undo()
    assert (game.to_move, len(game.history)) == ("maker", 1)


def test_a_lower_level_loses_at_hex():
    game = sg.Game("hex:7")
    players = {"maker": sg.Player(level="easy", seed=1), "breaker": sg.Player(level="hard", seed=1)}
    while game.winner is None:
        game.play(players[game.to_move].choose(game))
    assert game.winner == "breaker"
    with pytest.raises(sg.ShannonError, match="level"):
        sg.Player(level="expert")
