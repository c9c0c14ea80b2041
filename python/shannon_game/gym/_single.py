"""One game against the engine."""

from typing import Any, ClassVar

import gymnasium

from .._encoding import Array, Observation
from .._environment import RENDER_MODES, OneGame
from .._errors import ShannonError
from .._position import Position
from .._types import BoardLike, RenderMode, Side


class ShannonGymEnv(OneGame, gymnasium.Env[Observation, int]):
    """A game against the engine. A win gives 1, and a loss or an illegal action -1.

    Args:
        board: A `Position`, or a board that needs no options.
        opponent: The side that the engine plays.
        render_mode: "ansi" for a diagram in text, or "human" to print it after each step.
        options: `slip_rate`, `vary`, `observation`, `random_moves`, `winnable`, `grade`, `time_limit` and
            `node_limit`, as in docs/environments.md.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": RENDER_MODES, "render_fps": 1}  # type: ignore[misc]

    def __init__(
        self,
        board: BoardLike | Position = "bridgit:5",
        *,
        opponent: Side = "breaker",
        render_mode: RenderMode | None = None,
        **options: Any,
    ) -> None:
        self._open(board, render_mode, {**options, "opponent": opponent})
        if self._arena.opponent is None:
            raise ShannonError(
                "opponent: name a side; for self-play there are ShannonVectorEnv and ShannonEnv"
            )
        self._agent: Side = "maker" if self._arena.opponent == "breaker" else "breaker"
        self.action_space, self.observation_space = (
            self._arena.action_space(),
            self._arena.observation_space(),
        )
        self._has_ended = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """If the opponent wins before the agent's first move, any action is allowed, and ends the episode."""
        super().reset(seed=seed)
        self._begin(seed)
        self._has_ended = False
        observation, mask = self._observe()
        return observation, {"action_mask": mask}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Makes the agent's move and the opponent's answer. After the end of an episode it does nothing."""
        info: dict[str, Any] = {}
        reward, is_illegal = (
            0.0,
            not self._has_ended and not self._arena.native.allows(self.game._game, action),
        )
        if is_illegal:
            info = {"verdict": "illegal", "winning": []} if self._arena.options.grade else {}
            reward, self._has_ended = -1.0, True
        elif not self._has_ended:
            info, _, winner = self._play(self._agent, action)
            if winner:
                reward, self._has_ended = 1.0 if winner == self._agent else -1.0, True
        observation, info["action_mask"] = self._observe()
        info["illegal"] = is_illegal
        return observation, reward, self._has_ended, False, info

    def action_masks(self) -> Array:
        """Whether each action is legal now. In a game that is over, all are."""
        return self._arena.native.observe(self.game._game, self._agent, True)[1].view(bool)

    def _observe(self) -> tuple[Observation, Array]:
        array, mask = self._arena.native.observe(self.game._game, self._agent, True)
        return self._arena.encoded(array), mask
