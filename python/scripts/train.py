"""Trains a small policy network on bridgit:3 against the perfect engine, and plots its share of blunders.

The agent learns by REINFORCE, and its reward is the exact grade of each move: 1 if that keeps the win.
It needs the extra `gymnasium`, and matplotlib.
"""

import argparse
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from shannon_game.gym import ShannonVectorEnv

Array = NDArray[Any]
GAMES, STEPS, HIDDEN, RATE, EXPLORATION = 64, 32, 64, 0.005, 0.02


class Policy:
    """A network with one hidden layer, which learns by RMSProp."""

    def __init__(self, inputs: int, actions: int, rng: np.random.Generator) -> None:
        self.weights = [rng.normal(0, inputs**-0.5, (inputs, HIDDEN)), np.zeros((HIDDEN, actions))]
        self.squares = [np.zeros_like(layer) for layer in self.weights]

    def forward(self, inputs: Array, masks: Array) -> tuple[Array, Array]:
        """The hidden layer, and the probability of each action."""
        hidden = np.maximum(inputs @ self.weights[0], 0)
        logits = np.where(masks, hidden @ self.weights[1], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True)

    def learn(self, inputs: Array, masks: Array, actions: Array, rewards: Array) -> None:
        """Favours the actions that did better than the mean. A bonus for entropy keeps it trying others."""
        hidden, chances = self.forward(inputs, masks)
        outer = (np.eye(masks.shape[1])[actions] - chances) * (rewards - rewards.mean())[:, None]
        surprise = -np.log(chances + 1e-12)
        outer += EXPLORATION * chances * (surprise - (chances * surprise).sum(axis=1, keepdims=True))
        inner = outer @ self.weights[1].T * (hidden > 0)
        for layer, square, slope in zip(
            self.weights, self.squares, [inputs.T @ inner, hidden.T @ outer], strict=True
        ):
            square += 0.1 * (slope**2 - square)
            layer += RATE * slope / (np.sqrt(square) + 1e-8)


def train(rounds: int, seed: int) -> Iterator[float]:
    """For each round, the share of blunders among the moves that the agent made in won positions."""
    env = ShannonVectorEnv(
        "bridgit:3",
        GAMES,
        opponent="breaker",
        vary=True,
        random_moves=range(7),
        winnable=True,
        observation="planes",
        grade=True,
    )
    rng = np.random.default_rng(seed)
    planes, info = env.reset(seed=seed)
    policy = Policy(np.asarray(planes)[0].size, len(env.moves), rng)
    for _ in range(rounds):
        blunders = chances = 0
        for _ in range(STEPS):
            inputs, masks = np.asarray(planes).reshape(GAMES, -1), info["action_mask"]
            totals = policy.forward(inputs, masks)[1].cumsum(axis=1)
            actions = (totals > totals[:, -1:] * rng.random((GAMES, 1))).argmax(axis=1)
            planes, _, _, _, info = env.step(actions)
            # In a lost position no move is better than another.
            keeps, was_won = info["verdict"] == "keeps", np.isin(info["verdict"], ["keeps", "blunder"])
            if was_won.any():
                policy.learn(inputs[was_won], masks[was_won], actions[was_won], keeps[was_won])
            blunders, chances = blunders + (was_won & ~keeps).sum(), chances + was_won.sum()
        yield blunders / chances


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300, help=f"each has {GAMES * STEPS} steps")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default="blunders.png", help="the plot")
    options = parser.parse_args()
    percents = []
    for number, share in enumerate(train(options.rounds, options.seed), 1):
        percents.append(100 * share)
        if number % 10 == 0 or number in (1, options.rounds):
            print(f"round {number}: {share:.1%} blunders", flush=True)
    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots()
    axes.plot(np.arange(1, len(percents) + 1) * GAMES * STEPS, percents)
    axes.set(title="Learning bridgit:3", xlabel="Steps", ylabel="Blunders in won positions (%)", ylim=0)
    figure.savefig(options.out)


if __name__ == "__main__":
    main()
