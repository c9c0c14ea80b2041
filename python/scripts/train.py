"""Trains a small policy network on bridgit:3 against the perfect engine, and plots its share of blunders.

The agent learns from wins and losses alone, by REINFORCE. The exact grades only measure its progress.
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
GAMES, STEPS, HIDDEN, RATE, EXPLORATION = 256, 16, 128, 0.003, 0.05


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

    def learn(self, inputs: Array, masks: Array, actions: Array, returns: Array) -> None:
        """Favours the actions that did better than the mean. A bonus for entropy keeps it trying others."""
        hidden, chances = self.forward(inputs, masks)
        outer = (np.eye(masks.shape[1])[actions] - chances) * (returns - returns.mean())[:, None]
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
    policy = Policy(np.size(planes) // GAMES, len(env.moves), rng)  # type: ignore[arg-type]
    for _ in range(rounds):
        steps = []
        for _ in range(STEPS):
            inputs, masks = np.asarray(planes).reshape(GAMES, -1), info["action_mask"]
            totals = policy.forward(inputs, masks)[1].cumsum(axis=1)
            actions = (totals > totals[:, -1:] * rng.random((GAMES, 1))).argmax(axis=1)
            planes, rewards, _, _, info = env.step(actions)
            steps.append((inputs, masks, actions, rewards, info["verdict"]))
        inputs, masks, actions, returns, verdicts = map(np.array, zip(*steps, strict=True))
        # Each move gets the result of its game. A step that only starts a game has no verdict.
        for step in reversed(range(STEPS - 1)):
            returns[step] = np.where(returns[step], returns[step], returns[step + 1])
        known = (returns != 0) & (verdicts != "")
        policy.learn(inputs[known], masks[known], actions[known], returns[known])
        yield float((verdicts == "blunder").sum() / np.isin(verdicts, ["blunder", "keeps"]).sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400, help=f"each has {GAMES * STEPS} steps")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default="blunders.png", help="the plot")
    options = parser.parse_args()
    percents = []
    for number, share in enumerate(train(options.rounds, options.seed), 1):
        percents.append(100 * share)
        if number % 20 == 0 or number in (1, options.rounds):
            print(f"round {number}: {share:.1%} blunders", flush=True)
    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots()
    axes.plot(np.arange(1, len(percents) + 1) * GAMES * STEPS, percents)
    axes.set(title="Learning bridgit:3", xlabel="Steps", ylabel="Blunders in won positions (%)", ylim=0)
    figure.savefig(options.out)


if __name__ == "__main__":
    main()
