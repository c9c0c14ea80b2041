import pickle

import pytest

import shannon_game as sg


def test_the_percolation_game_is_solved_played_reviewed_and_stored():
    assert sg.solve("percolation:tri", bias=(2, 2)).move == ("x0y0", "x1y1", "x0y0--x1y1")
    assert sg.solve("percolation:tri", bias=(1, 2)).winner is None

    game, player = sg.Game("percolation:square", bias=(1, 2)), sg.Player()
    game.play(("x0y0", "x-1y0"))
    assert game.history == [("maker", ("x-1y0", "x0y0", "x-1y0--x0y0"))]
    while game.winner is None:
        game.play(player.choose(game))
    assert game.winner == "breaker"
    assert {grade.verdict for grade in game.review()} == {"keeps", "lost"}
    assert pickle.loads(pickle.dumps(game)).position == game.position
    assert game._repr_svg_().startswith("<svg")
    assert "■" in str(game)


def test_an_infinite_board_lists_only_what_is_claimed():
    position = sg.Position("tri:infx4", breaker=[("x900000001y3", "x900000003y3")])
    assert position.breaker == (("x900000001y3", "x900000003y3", "x900000001y3--x900000003y3"),)
    assert position == sg.Position("tri:infx4", breaker=["x900000003y3--x900000001y3"])
    assert position != sg.Position("tri:infx5", breaker=position.breaker)
    for ask in [lambda: position.nodes, lambda: position.edges, lambda: position.legal_moves, position.moves]:
        with pytest.raises(sg.ShannonError, match="infinite"):
            ask()
    row = sg.Position("tri:infx4").thresholds(3)[0]
    assert (row.maker_up_to, row.breaker_from) == (3, 4)


def test_the_secure_game_has_overwritten_and_doubled_edges():
    game = sg.Game("tri:7x3", secure=True)
    for move in ["c3", "b4", "b4"]:
        game.play(move)
    assert (game.to_move, game.moves_left) == ("maker", 2)
    game.play("a5")
    game.play(game.history[-1][1][:2])
    assert [edge[2] for edge in game.position.doubled] == ["a5"]
    assert pickle.loads(pickle.dumps(game)).position == game.position
    game.undo()
    assert game.position.doubled == ()
    with pytest.raises(sg.ShannonError, match="it is red"):
        game.play("c3")


def test_a_winning_turn_may_end_with_a_pass():
    position = sg.Position("box:3x2", response=[1, 2])
    turn = position.solve().turn
    assert turn[1:] == ("pass",)
    assert position.after(*turn).solve().winner == "maker"
    assert position.after(turn[0]).moves().winning == ("pass",)
