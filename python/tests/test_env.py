import _thread
import copy
import math
import pickle
import signal
import threading

import networkx as nx
import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import TerminateIllegalWrapper

import shannon_game as sg
from shannon_game.env import ShannonEnv


def episode(env, policy, seed=0):
    """Each agent's total reward, and the infos that it saw."""
    env.reset(seed=seed)
    rewards, infos = dict.fromkeys(env.agents, 0), []
    for agent in env.agent_iter():
        observation, reward, is_over, _, info = env.last()
        rewards[agent] += reward
        infos.append(info)
        env.step(None if is_over else policy(observation))
    return rewards, infos


def at_random(seed):
    rng = np.random.default_rng(seed)
    return lambda observation: rng.choice(np.flatnonzero(observation["action_mask"]))


# Its advice is on matters of taste, such as agents' names, which its own board games are let off.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"opponent": "breaker", "grade": True},
        {"opponent": "maker", "slip_rate": 0.5},
        {"board": sg.Position("tri:4x3", bias=(2, 3))},
        {"board": sg.Position("hex:3", swap=True), "grade": True},
        {"board": sg.Position(nx.petersen_graph(), 0, 7, claim="vertices")},
        {"board": [("s", "t"), ("s", "t")], "opponent": "maker"},
        {"board": "hex:4", "observation": "planes", "opponent": "maker", "vary": True},
        {"observation": "graph", "random_moves": range(9), "winnable": True},
    ],
)
def test_pettingzoos_own_tests(options):
    api_test(ShannonEnv(**options), num_cycles=200)
    seed_test(lambda: ShannonEnv(**options))
    render_test(lambda render_mode: ShannonEnv(**options, render_mode=render_mode))


def test_the_oracle_beats_the_opponent_and_is_graded_so():
    env = ShannonEnv("bridgit:5", opponent="breaker", grade=True)
    rewards, infos = episode(env, lambda _: env.winning_actions()[-1])
    assert rewards == {"maker": 1}
    assert infos[1:] == [{"verdict": "keeps", "winning": []}] * (len(infos) - 1)


def test_the_opponent_punishes_the_first_blunder():
    env = ShannonEnv("bridgit:5", opponent="breaker", grade=True)
    for seed in range(5):
        rewards, infos = episode(env, at_random(seed))
        grades = [grade for grade in env.game.review() if grade.side == "maker"]
        assert rewards == {"maker": -1}
        assert [grade.verdict for grade in grades].count("blunder") == 1
        assert [(info["verdict"], tuple(env.moves[a] for a in info["winning"])) for info in infos[1:]] == [
            (grade.verdict, grade.winning) for grade in grades
        ]


def test_two_agents_share_a_zero_sum():
    env = ShannonEnv("bridgit:3")
    results = [episode(env, at_random(seed))[0] for seed in range(10)]
    assert {(result["maker"], result["breaker"]) for result in results} == {(1, -1), (-1, 1)}


def test_observations_are_from_the_agents_side():
    env = ShannonEnv(sg.Position(nx.path_graph(4), 0, 3, bias=(2, 1)))
    env.reset()
    env.step(env.moves.index((1, 2)))
    maker, breaker = env.observe("maker"), env.observe("breaker")
    assert maker["observation"].tolist() == [[0, 0, 1, 1], [1, 0, 1, 1], [0, 0, 1, 1]]
    assert breaker["observation"].tolist() == [[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]]
    assert (maker["action_mask"].tolist(), breaker["action_mask"].tolist()) == ([1, 0, 1], [0, 0, 0])


def test_an_illegal_action_changes_nothing_unless_a_wrapper_says_so():
    env = ShannonEnv("bridgit:3", grade=True)
    env.reset()
    env.step(0)
    for action in [0, -1, 13, 1.5, None]:
        with pytest.raises(sg.ShannonError):
            env.step(action)
    assert (len(env.game.history), env.agent_selection) == (1, "breaker")
    assert episode(TerminateIllegalWrapper(env, illegal_reward=-1), lambda _: 0)[0]["breaker"] == -1


def test_an_opponent_that_wins_at_once_ends_the_episode_in_the_first_step():
    env = ShannonEnv([("s", "t"), ("s", "t")], opponent="maker", grade=True)
    masks = []
    rewards, infos = episode(env, lambda observation: masks.append(observation["action_mask"].tolist()) or 0)
    assert (rewards, masks, infos[-1]["verdict"]) == ({"breaker": -1}, [[1, 1]], "lost")
    assert len(env.game.history) == 1


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(clone):
    env = ShannonEnv("bridgit:3", opponent="breaker")
    env.reset()
    env.step(0)
    twin = clone(env)
    twin.step(twin.winning_actions()[0])
    assert twin.game.history[:2] == env.game.history != twin.game.history


def test_an_interrupted_opponent_takes_the_step_back(request):
    # A shell has its background jobs ignore Ctrl-C.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, earlier))
    env = ShannonEnv(sg.Position("tri:9x6", bias=(2, 3)), opponent="breaker", time_limit=math.inf)
    env.reset()
    env.step(5)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        env.step(6)
    assert (env.game.history, env.agent_selection) == ([("maker", env.moves[5])], "maker")


def test_the_game_of_an_earlier_episode_stays():
    env = ShannonEnv("bridgit:3")
    episode(env, at_random(0))
    game, history = env.game, env.game.history
    episode(env, at_random(1))
    assert game.history == history != env.game.history


def test_an_agent_never_moves_for_the_other_side():
    env = ShannonEnv("bridgit:3", opponent="breaker")
    env.reset()
    env.step(0)
    env.game.undo()
    with pytest.raises(sg.ShannonError, match="not Maker's move"):
        env.step(5)
