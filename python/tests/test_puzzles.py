import json
from functools import cache

import pytest

import shannon_game as sg


@cache
def winner(position):
    """Plain minimax."""
    side, outcomes = position.to_move, (winner(position.after(move)) for move in position.legal_moves)
    return position.winner or (side if side in outcomes else {"maker": "breaker", "breaker": "maker"}[side])


@pytest.mark.parametrize(
    ("board", "options"), [("hex:3", {}), ("square:3x3", {}), ("tri:3x3", {"bias": (1, 2)})]
)
def test_labels_are_those_of_minimax(board, options):
    puzzles = list(sg.puzzles(board, count=15, seed=1, **options))
    assert len({json.dumps(puzzle) for puzzle in puzzles}) == 15
    for puzzle in puzzles:
        side = puzzle["to_move"]
        position = sg.Position(board, maker=puzzle["maker"], breaker=puzzle["breaker"], first=side, **options)
        wins = [winner(position.after(move)) == side for move in position.legal_moves]
        assert [sg.score(puzzle, move) for move in position.legal_moves] == wins
        assert 0 < sum(wins) == len(puzzle["winning"]) < len(wins)


def test_the_command_line_gives_the_same_puzzles(shannon):
    lines = shannon("puzzles", "bridgit:4", "--count", 20, "--seed", 5, "--prompt").stdout.splitlines()
    assert list(sg.puzzles("bridgit:4", count=20, seed=5, prompt=True)) == list(map(json.loads, lines))


def test_the_seed_the_side_and_the_prompt():
    puzzles = list(sg.puzzles("bridgit:4", count=10, first="breaker", prompt=True))
    assert puzzles == list(sg.puzzles("bridgit:4", count=10, first="breaker", prompt=True))
    assert puzzles != list(sg.puzzles("bridgit:4", count=10, first="breaker", prompt=True, seed=1))
    assert all(puzzle["to_move"] == "breaker" and "Answer: NAME" in puzzle["prompt"] for puzzle in puzzles)


def test_a_small_board_runs_out():
    everything = list(sg.puzzles("hex:2"))
    with pytest.warns(sg.ShannonWarning, match=f"only {len(everything)} of 999"):
        assert list(sg.puzzles("hex:2", count=999)) == everything


@pytest.mark.parametrize(
    "options",
    [{"board": "percolation:tri"}, {"count": -1}, {"seed": -1}, {"first": "both"}, {"moves_left": 1}],
)
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(sg.ShannonError):
        sg.puzzles(**{"board": "hex:3", **options})


PUZZLE = {"maker": ["a1"], "breaker": ["b1"], "to_move": "maker", "winning": ["c3", "d4"]}


@pytest.mark.parametrize(
    "answer",
    [
        "c3",
        " D4.\n",
        ("x2y2", "x3y2", "c3"),
        "Not a2, and not b2.\n\nAnswer: c3",
        "**Answer:** `C3`.",
        "### Final answer\\: a2?\nNo.\n\n**Answer**: **c3**\n",
        "ANSWER:\n\n```\nc3\n```",
        "So the answer is edge c3!",
        "The answer is c3.\nAnswer: c3",
        "I must end with 'Answer: NAME'.\nAnswer: $\\boxed{\\text{c3}}$",
        "Answer: a2\nWait, that loses.\nAnswer: d4",
        "The answer is the cell that blocks both paths.\n\nAnswer: c3",
        "Let me see what the answer is. Hmm, a2 loses. Answer: c3",
        "The answer is clear.\nAnswer: \u2018c3\u2019\n---",
        "**Final Answer**\n\\boxed{c3}",
    ],
)
def test_one_winning_move_gets_credit(answer):
    assert sg.score(PUZZLE, answer) == 1


@pytest.mark.parametrize(
    "answer",
    [
        None,
        "",
        "a2",
        "a1",
        "c33",
        "ac3",
        "Answer:",
        "c3 is tempting.\nAnswer: a2",
        "c3 d4",
        "Answer: c3, d4",
        "Answer: c3,a2",
        "Answer: c3 or a2",
        "Answer: c3/a2",
        "Answer: c3 (a2)",
        "Answer: not c3",
        "Answer:\n- c3\n\n- a2",
        "Answer: a2\nAnswer: c3",
        "1. Answer: a2\n2. Answer: c3",
        "Answer: a2 or Answer: c3",
    ],
)
def test_anything_else_gets_none(answer):
    assert sg.score(PUZZLE, answer) == 0


def test_names_that_differ_in_case_or_punctuation_are_told_apart():
    puzzle = {"winning": ["a", "-1", "edge", "answer:"], "prompt": "Free: a, A, a', 1, -1, edge, answer:."}
    answers = ["`a`.", "A", "**a'**", "-1", "1", "edge", "answer:"]
    assert [sg.score(puzzle, answer) for answer in answers] == [1, 0, 0, 1, 0, 1, 1]


def test_what_is_no_puzzle_or_no_answer_is_refused():
    with pytest.raises(sg.ShannonError, match="a puzzle is a dictionary"):
        sg.score("c3", PUZZLE)
    with pytest.raises(TypeError, match="an answer is"):
        sg.score(PUZZLE, ["c3", "d4"])
