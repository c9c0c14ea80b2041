"""Times random play of Hex from Python, with an observation at every step, beside OpenSpiel's Hex.

It needs a release build of the package with the extras `gymnasium` and `pettingzoo`, and `open_spiel`.
Each contender picks its moves in Python, from the legal moves that it is given. Times are CPU times.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable

import numpy as np
import pyspiel
from numpy.typing import NDArray

from shannon_game.env import ShannonEnv
from shannon_game.gym import ShannonGymEnv, ShannonVectorEnv

# Plays for a short while, and says how many moves it made.
Contender = Callable[[], int]
GAMES = 100


def open_spiel(size: int, as_array: bool) -> Contender:
    """Its observation is a list, which a learner would still have to turn into an array."""
    game = pyspiel.load_game("hex", {"board_size": size})

    def play() -> int:
        moves = 0
        for _ in range(GAMES):
            state = game.new_initial_state()
            while not state.is_terminal():
                observation = state.observation_tensor()
                if as_array:
                    np.asarray(observation, dtype=np.float32)
                state.apply_action(random.choice(state.legal_actions()))
                moves += 1
        return moves

    return play


def any_legal(mask: NDArray[np.int8]) -> int:
    legal = mask.nonzero()[0]
    return legal.item(random.randrange(len(legal)))


def pettingzoo_game(size: int) -> Contender:
    env = ShannonEnv(f"hex:{size}", observation="planes")

    def play() -> int:
        moves = 0
        for _ in range(GAMES):
            env.reset()
            for _ in env.agent_iter():
                observation, _, has_ended, _, _ = env.last()
                if has_ended or observation is None:
                    env.step(None)
                    continue
                env.step(any_legal(observation["action_mask"]))
                moves += 1
        return moves

    return play


def gymnasium_game(size: int) -> Contender:
    """The opponent moves at random too. Its moves have no observations, and are not counted."""
    env = ShannonGymEnv(f"hex:{size}", observation="planes", slip_rate=1)

    def play() -> int:
        moves = 0
        for _ in range(GAMES):
            info, has_ended = env.reset()[1], False
            while not has_ended:
                _, _, has_ended, _, info = env.step(any_legal(info["action_mask"]))
                moves += 1
        return moves

    return play


def batch(size: int, count: int) -> Contender:
    env, rng = ShannonVectorEnv(f"hex:{size}", count, observation="planes"), np.random.default_rng(0)
    masks, have_ended = env.reset(seed=0)[1]["action_mask"], np.zeros(count, dtype=bool)

    def play() -> int:
        nonlocal masks, have_ended
        moves = 0
        for _ in range(GAMES):
            # A step that only starts a new game is no move.
            moves += count - int(np.count_nonzero(have_ended))
            legal, counts = np.flatnonzero(masks.view(bool)), masks.sum(axis=1, dtype=np.int32)
            picks = counts.cumsum() - 1 - (rng.random(count) * counts).astype(np.int32)
            _, _, have_ended, _, info = env.step(legal[picks] % masks.shape[1])
            masks = info["action_mask"]
        return moves

    return play


def microseconds(play: Contender) -> float:
    start = time.process_time()
    moves = play()
    return (time.process_time() - start) / moves * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[5, 11])
    parser.add_argument("--batch", type=int, default=1024, help="the games in a batch")
    parser.add_argument("--rounds", type=int, default=31, help="in each, the contenders take turns")
    options = parser.parse_args()
    print("| Size | Contender | Microseconds a move | Times as fast as OpenSpiel |\n|---|---|---|---|")
    for size in options.sizes:
        contenders = {
            "OpenSpiel": open_spiel(size, as_array=False),
            "OpenSpiel, with arrays": open_spiel(size, as_array=True),
            "ShannonEnv": pettingzoo_game(size),
            "ShannonGymEnv": gymnasium_game(size),
            "ShannonVectorEnv": batch(size, options.batch),
        }
        rounds = [list(map(microseconds, contenders.values())) for _ in range(options.rounds)]
        for place, name in enumerate(contenders):
            cost = statistics.median(times[place] for times in rounds)
            speed = statistics.median(times[0] / times[place] for times in rounds)
            print(f"| {size} | {name} | {cost:.2f} | {speed:.2f} |")


if __name__ == "__main__":
    main()
