"""An environment for agents, with PettingZoo's AEC interface. It needs the extra `pettingzoo`."""

from collections.abc import Mapping
from typing import Any, ClassVar

from ._errors import needing

with needing("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

from ._arena import Arena, Options
from ._environment import RENDER_MODES, OneGame
from ._position import Position
from ._types import BoardLike, RenderMode, Side

__all__ = ["ShannonEnv"]

SIDES: tuple[Side, Side] = ("maker", "breaker")


class ShannonEnv(OneGame, AECEnv[Side, dict[str, Any], int | None]):
    """A game between the agents "maker" and "breaker". The winner gets 1 and the loser -1.

    A step is one move, so with a bias an agent is selected several times in a row.

    Args:
        board: A `Position`, or a board that needs no options.
        opponent: A side for the engine to play. The other is then the only agent.
        render_mode: "ansi" for a diagram in text, or "human" to print it after each step.
        options: `slip_rate`, `vary`, `observation`, `random_moves`, `winnable`, `grade`, `time_limit` and
            `node_limit`, as in docs/environments.md.
    """

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "shannon_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        board: BoardLike | Position = "bridgit:5",
        *,
        opponent: Side | None = None,
        render_mode: RenderMode | None = None,
        **options: Any,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._open(board, render_mode, {**options, "opponent": opponent})
        self.possible_agents = [side for side in SIDES if side != self._arena.opponent]
        self.action_spaces = {agent: self._arena.action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._has_ended = False

    def observation_space(self, agent: Side) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: Side) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """If the opponent wins before the agent's first move, any action is allowed, and ends the episode."""
        self._begin(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self._cumulative_rewards, self.truncations = self.rewards.copy(), self.terminations.copy()
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0] if self._arena.opponent else self.game.to_move
        self._has_ended = False

    def step(self, action: int | None) -> None:
        """Makes the selected agent's move, and the opponent's answer. An illegal action raises."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.infos[agent], to_move, winner = self._play(agent, action)
        if not self._arena.opponent:
            self.agent_selection = to_move
        if winner:
            self.rewards = {agent: 1.0 if agent == winner else -1.0 for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
            self._has_ended = True

    def observe(self, agent: Side) -> dict[str, Any]:
        """The "observation" from this agent's side, and its "action_mask"."""
        array, mask = self._arena.native.observe(self.game._game, agent, not self._has_ended)
        return {"observation": self._arena.encoded(array), "action_mask": mask}

    def close(self) -> None:
        """There is nothing to release."""

    def _new_observation_space(self) -> spaces.Space[Any]:
        mask = spaces.Box(0, 1, (len(self.moves),), dtype=np.int8)
        return spaces.Dict({"observation": self._arena.observation_space(), "action_mask": mask})

    def __setstate__(self, stored: tuple[int, dict[str, Any]] | dict[str, Any]) -> None:
        if isinstance(stored, dict):
            self._restore(_from_attributes(stored))
        else:
            super().__setstate__(stored)


def _from_attributes(old: dict[str, Any]) -> dict[str, Any]:
    """Release 1 pickled the attributes, with no version."""
    start, seed = old["_start"], int(old["_rng"].integers(2**63))
    names = {
        "opponent": "_opponent",
        "slip_rate": "_slip_rate",
        "grade": "_is_graded",
        "time_limit": "_time_limit",
    }
    gone = {*names.values(), "_start", "_rng", "_player", "_items", "_action_of", "moves"}
    return {
        **{name: value for name, value in old.items() if name not in gone},
        "_arena": Arena(start, Options(**{option: old[name] for option, name in names.items()})),
        "_episode": (seed, len(start._game.history())),
        "_has_ended": old["game"].winner is not None,
    }
