"""Many games that step together, in Rust."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from .. import _native
from .._encoding import Array, Observation
from .._environment import Environment, seed_of
from .._errors import ShannonError
from .._game import Game
from .._limits import whole
from .._position import Position
from .._types import BoardLike, Side


class ShannonVectorEnv(Environment, VectorEnv[Observation, ArrayLike, Array]):
    """A batch of games. One that has ended starts anew in its next step, which ignores its action.

    Args:
        board: A `Position`, or a board that needs no options.
        num_envs: The number of games.
        opponent: A side for the engine to play. Without one the agent plays both: it sees each game from
            the side to move, and a reward is for the side that has just moved.
        render_mode: Only None, which Gymnasium may pass.
        options: `slip_rate`, `vary`, `observation`, `random_moves`, `winnable`, `grade`, `time_limit` and
            `node_limit`, as in docs/environments.md.
    """

    metadata: ClassVar[dict[str, Any]] = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # type: ignore[misc]

    def __init__(
        self,
        board: BoardLike | Position = "bridgit:5",
        num_envs: int = 1,
        *,
        opponent: Side | None = None,
        render_mode: None = None,
        **options: Any,
    ) -> None:
        if render_mode is not None:
            raise ShannonError("render_mode: a batch is not rendered; show one of its games with game(k)")
        self._open(board, None, {**options, "opponent": opponent})
        self.num_envs = whole("num_envs", num_envs, _native.Batch.most_games(self._arena.native))
        self.single_action_space = self._arena.action_space()
        self.single_observation_space = self._arena.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._batch: _native.Batch | None = None

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts every game anew. With one seed, game k gets that seed plus k."""
        if options:
            raise ShannonError(f"reset takes no options, such as {next(iter(options))!r}")
        self._batch = _native.Batch.begin(self._arena.native, self._seeds(seed))
        return self._observe({})

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        """Makes a move in each game, and the opponent's answer. An illegal action loses."""
        numbers = np.asarray(actions)
        if numbers.shape != (self.num_envs,) or numbers.dtype.kind not in "iu":
            raise ShannonError(f"a step takes a whole number for each of {self.num_envs} games")
        rewards, have_ended, are_illegal, verdicts = self._begun().step(numbers.astype(np.int64, copy=False))
        grades = {"verdict": np.array(verdicts)} if verdicts else {}
        observations, info = self._observe({"illegal": are_illegal, **grades})
        return observations, rewards, have_ended, np.zeros(self.num_envs, dtype=bool), info

    def action_masks(self) -> Array:
        """For each game, whether each action is legal now. In a game that is over, all are."""
        return self._begun().observe()[0][1].view(bool)

    def winning_masks(self) -> Array:
        """For each game, whether each action is known to win: the oracle."""
        return self._begun().winning_actions().reshape(self.num_envs, -1)

    def game(self, number: int) -> Game:
        """A copy of one game so far, to review, save or show. They are numbered from 0."""
        game = self._begun().game(whole("game", number, self.num_envs - 1, least=0))
        return Game._of(self._arena.start._board, game)

    def _begun(self) -> _native.Batch:
        if self._batch is None:
            raise ShannonError("the games have not begun: call reset()")
        return self._batch

    def _seeds(self, seed: int | Sequence[int] | None) -> list[int]:
        if seed is None and self._batch:
            return self._batch.next_seeds()
        seed = seed.tolist() if isinstance(seed, np.ndarray) else seed
        if not isinstance(seed, Sequence):
            first = seed_of(seed)
            super().reset(seed=first)
            return [seed_of(first + number) for number in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ShannonError(f"seed: write one number, or one for each of {self.num_envs} games")
        return list(map(seed_of, seed))

    def _observe(self, info: dict[str, Array]) -> tuple[Observation, dict[str, Any]]:
        (array, masks), is_maker = self._begun().observe()
        info = {"action_mask": masks, "is_maker": is_maker, **info}
        # Gymnasium's wrappers ask which games have each key.
        everyone = np.ones(self.num_envs, dtype=bool)
        have = {f"_{key}": everyone.copy() for key in info}
        return self._arena.encoded(array), info | have

    def _store(self) -> dict[str, Any]:
        return {**vars(self), "_batch": self._batch and self._batch.state()}

    def _restore(self, state: dict[str, Any]) -> None:
        vars(self).update(
            state, _batch=state["_batch"] and _native.Batch(state["_arena"].native, state["_batch"])
        )
