import copy
import pickle

import gymnasium
import networkx as nx
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import shannon_game as sg
from shannon_game.env import ShannonEnv
from shannon_game.gym import ShannonGymEnv, ShannonVectorEnv

SETTINGS = [
    {"board": "bridgit:3", "opponent": "breaker", "grade": True, "vary": True},
    {"board": "bridgit:4", "opponent": "maker", "slip_rate": 0.5, "observation": "planes"},
    {"board": "bridgit:4", "opponent": "breaker", "random_moves": range(9), "winnable": True, "vary": True},
    {"board": sg.Position("tri:4x3", bias=(2, 3)), "opponent": "breaker", "slip_rate": 0.3, "node_limit": 50},
    {"board": sg.Position("hex:3", swap=True), "opponent": "maker", "grade": True, "observation": "graph"},
    {"board": sg.Position("hex:4", swap=True).after("a1"), "opponent": "maker", "slip_rate": 1},
    {"board": "hex:4", "opponent": "breaker", "vary": True, "random_moves": 2},
    {"board": sg.Position(nx.petersen_graph(), 0, 7), "opponent": "maker", "slip_rate": 0.4, "vary": True},
    {
        "board": sg.Position(nx.complete_graph(5), connect_all=True),
        "opponent": "breaker",
        "observation": "graph",
    },
    {"board": [("s", "t"), ("s", "t")], "opponent": "maker", "grade": True},
]
CLONES = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]


def at_random(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


def walk(env, steps, seed):
    """All that an environment returns in random play, through the ends of episodes."""
    rng, seen = np.random.default_rng(seed), []
    for _ in range(steps):
        seen.append(env.step(at_random(env.action_masks(), rng)))
        if seen[-1][2] is True:
            seen.append(env.reset())
    return seen


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", SETTINGS)
def test_gymnasiums_own_checker(options):
    check_env(gymnasium.make("Shannon-v0", **options).unwrapped)


def test_the_oracle_wins_from_winnable_starts_and_random_play_loses():
    env = ShannonGymEnv("bridgit:4", opponent="maker", random_moves=range(1, 12), winnable=True, grade=True)
    for seed in range(30):
        env.reset(seed=seed)
        has_ended = False
        while not has_ended:
            _, reward, has_ended, _, info = env.step(env.winning_actions()[0])
            assert info["verdict"] == "keeps"
        assert (reward, env.game.winner) == (1, "breaker")
    env = ShannonGymEnv("bridgit:6")
    env.reset()
    assert {step[1] for step in walk(env, 60, 0) if len(step) == 5} == {0, -1}


def test_an_illegal_action_loses_and_a_number_that_is_no_action_raises():
    env = ShannonGymEnv("bridgit:3", grade=True)
    env.reset()
    assert not env.step(0)[4]["illegal"]
    for action in [-1, 13, 1.5, None, 2**70]:
        with pytest.raises(sg.ShannonError, match="from 0 to 12"):
            env.step(action)
    _, reward, has_ended, _, info = env.step(0)
    assert (reward, has_ended, info["illegal"], info["verdict"]) == (-1, True, True, "illegal")
    assert env.step(5)[1:3] == (0, True)
    assert len(env.game.history) == 2


def test_an_opponent_that_wins_at_once_ends_the_episode_in_the_first_step():
    env = ShannonGymEnv([("s", "t"), ("s", "t")], opponent="maker")
    assert env.reset()[1]["action_mask"].tolist() == [1, 1]
    assert env.step(0)[1:3] == (-1, True)


@pytest.mark.parametrize("clone", CLONES)
@pytest.mark.parametrize("kind", [ShannonGymEnv, lambda **options: ShannonVectorEnv(num_envs=3, **options)])
@pytest.mark.parametrize("options", SETTINGS)
def test_a_copy_continues_as_the_original_does(options, kind, clone):
    env = kind(**options)
    env.reset(seed=1)
    for seed in range(5):
        walk(env, 1 + seed % 3, seed)
        twin = clone(env)
        assert data_equivalence(walk(twin, 8, seed), walk(env, 8, seed), exact=True)


def test_after_an_undo_the_opponent_answers_as_if_nothing_had_happened():
    for seed in range(10):
        env, plain = (ShannonGymEnv("bridgit:6", vary=True, slip_rate=0.5) for _ in range(2))
        for each in env, plain:
            each.reset(seed=seed)
            walk(each, 2, seed)
        walk(env, 1, 99)
        env.game.undo()
        env.game.undo()
        assert data_equivalence(walk(env, 10, seed), walk(plain, 10, seed), exact=True)


def test_a_varied_opponent_plays_many_games_and_a_plain_one_plays_one():
    def games(vary):
        env = ShannonVectorEnv("bridgit:4", 20, opponent="breaker", vary=vary)
        env.reset(seed=0)
        for _ in range(3):
            env.step(env.action_masks().argmax(axis=1))
        return {tuple(env.game(number).history) for number in range(20)}

    assert len(games(vary=False)) == 1
    assert len(games(vary=True)) > 5


def test_random_starts_have_their_length_and_go_on():
    env = ShannonVectorEnv("bridgit:3", 300, random_moves=range(5, 9))
    env.reset(seed=0)
    games = [env.game(number) for number in range(300)]
    assert {(len(game.history), game.winner) for game in games} == {(count, None) for count in range(5, 9)}
    assert len({game.position for game in games}) > 280


@pytest.mark.parametrize("options", SETTINGS)
def test_a_batch_is_so_many_single_games(options):
    batch, rng = ShannonVectorEnv(num_envs=4, **options), np.random.default_rng(0)
    singles = SyncVectorEnv([lambda: ShannonGymEnv(**options)] * 4)
    ours, theirs = batch.reset(seed=7), singles.reset(seed=7)
    for step in range(40):
        assert data_equivalence(ours[:-1], theirs[:-1], exact=True)
        assert ours[0] in batch.observation_space
        for key in {"action_mask", "illegal", "verdict"} & set(theirs[-1]):
            have = theirs[-1][f"_{key}"]
            assert ours[-1][key][have].tolist() == theirs[-1][key][have].tolist()
        for number, single in enumerate(singles.envs):
            assert batch.game(number).history == single.game.history
        if step % 10 == 0 and "node_limit" not in options:
            oracle = [np.flatnonzero(row).tolist() for row in batch.winning_masks()]
            assert oracle == [single.winning_actions() for single in singles.envs]
        # Now and then an action is illegal.
        actions = at_random(batch.action_masks() | (step % 7 == 6), rng)
        ours, theirs = batch.step(actions), singles.step(actions)
    assert data_equivalence(batch.reset()[0], singles.reset()[0], exact=True)


@pytest.mark.parametrize(
    "board", ["hex:4", sg.Position("hex:3", swap=True), sg.Position("tri:4x3", bias=(2, 3))]
)
def test_self_play_in_a_batch_is_that_of_pettingzoo(board):
    batch, env = ShannonVectorEnv(board, random_moves=range(2)), ShannonEnv(board, random_moves=range(2))
    (observations, info), rng = batch.reset(seed=3), np.random.default_rng(0)
    env.reset(seed=3)
    for _ in range(200):
        agent, seen = env.agent_selection, env.last()[0]
        assert data_equivalence(seen, {"observation": observations[0], "action_mask": info["action_mask"][0]})
        assert info["is_maker"][0] == (agent == "maker")
        actions = at_random(info["action_mask"], rng)
        env.step(actions[0])
        observations, rewards, have_ended, _, info = batch.step(actions)
        assert (rewards[0], have_ended[0]) == (env.rewards[agent], env.terminations[agent])
        if have_ended[0]:
            observations, _, _, _, info = batch.step([-1])
            env.reset()


def test_gymnasium_makes_and_wraps_a_batch():
    env = gymnasium.make_vec("Shannon-v0", 3, board="bridgit:3")
    assert isinstance(env, ShannonVectorEnv)
    env = DictInfoToList(RecordEpisodeStatistics(env))
    env.reset(seed=0)
    env.step([0, 1, 2])
    infos = env.step([0, 1, 2])[4]
    assert [(info["illegal"], info["episode"]["r"], info["episode"]["l"]) for info in infos] == [
        (True, -1, 2)
    ] * 3


def test_a_refused_step_leaves_the_batch_as_it_was():
    env = ShannonVectorEnv("hex:3", 2)
    with pytest.raises(sg.ShannonError, match="call reset"):
        env.step([0, 0])
    env.reset()
    for actions in [[0, 9], [0, -1], [0], [[0, 0]], [0.0, 1.0], None]:
        with pytest.raises(sg.ShannonError):
            env.step(actions)
    assert env.game(0).history == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"num_envs": 10**9}, "num_envs: write a whole number from 1 to"),
        ({"num_envs": 0}, "num_envs"),
        ({"observation": "pixels"}, "observation: write"),
        ({"board": [("s", "t")], "observation": "planes"}, "planes need a lattice or Hex"),
        ({"random_moves": -1}, "random_moves"),
        ({"random_moves": 13}, "every game ends within 13 moves"),
        ({"board": [("s", "t")] * 3, "random_moves": 1}, "found no start that is not over"),
        ({"opponent": "maker", "winnable": True}, "not known to win"),
        ({"opponent": "maker", "winnable": True, "random_moves": range(1)}, "not known to win"),
        ({"opponent": "nobody"}, "nobody"),
        ({"slip_rate": 2}, "slip_rate"),
        ({"node_limit": 0}, "node_limit"),
        ({"board": "percolation:tri"}, "finite board"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(sg.ShannonError, match=message):
        ShannonVectorEnv(**{"board": "bridgit:3", **options}).reset()


def test_a_batch_takes_seeds_as_an_array_and_no_render_mode():
    envs = ShannonVectorEnv("hex:4", 2, random_moves=3, render_mode=None)
    assert np.array_equal(envs.reset(seed=np.array([1, 2]))[0], envs.reset(seed=[1, 2])[0])
    with pytest.raises(sg.ShannonError, match="render_mode"):
        ShannonVectorEnv("hex:4", 2, render_mode="human")
