"""An environment for agents, with PettingZoo's AEC interface. It needs the extra `pettingzoo`."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"{error}: install shannon-game with its extra [pettingzoo]", name=error.name
    ) from None

from . import _limits, _native
from ._errors import ShannonError
from ._game import Game
from ._player import Player
from ._position import Position, as_position
from ._types import BoardLike, Move, Side

__all__ = ["ShannonEnv"]

SIDES: tuple[Side, Side] = ("maker", "breaker")
Observation = dict[str, NDArray[Any]]


class ShannonEnv(AECEnv[Side, Observation, int | None]):
    """A game between the agents "maker" and "breaker". The winner gets 1 and the loser -1.

    A step is one move, so with a bias an agent is selected several times in a row.

    Args:
        board: A `Position`, or a board that needs no options.
        opponent: A side for the engine to play. The other is then the only agent.
        slip_rate: The share of the opponent's moves that are random. At 0 it is the perfect player.
        grade: Whether to put the verdict on each agent's move into its `info`.
        time_limit: For games that need search, the seconds for a move of the opponent, and for a grade.
            By default about one.
        render_mode: "ansi" for a diagram in text, or "human" to print it after each step.

    Attributes:
        moves: The move that each action stands for.
        game: The game so far, which can be reviewed, saved or shown.
    """

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "shannon_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        board: BoardLike | Position = "bridgit:5",
        *,
        opponent: Side | None = None,
        slip_rate: float = 0.0,
        grade: bool = False,
        time_limit: float | None = None,
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._start = as_position(board, None, None, {})
        if self._start.winner:
            raise ShannonError(f"the game is over: {self._start.winner.title()} has won")
        if self._start._game.response() or self._start._game.is_secure():
            raise ShannonError("the environment does not play response games or the secure game")
        if self._start._board.native.is_infinite():
            raise ShannonError("the environment needs a finite board, such as a ball")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ShannonError(f"render_mode: write 'ansi' or 'human', not {render_mode!r}")
        self._opponent = None if opponent is None else _native.side(opponent)
        self._slip_rate, self._is_graded, self._time_limit = slip_rate, grade, time_limit
        self._player = Player(slip_rate=slip_rate, time_limit=time_limit)
        self._rng = np.random.default_rng()
        self.render_mode = render_mode

        self._items = self._start._game.actions()
        self._action_of = {index: action for action, index in enumerate(self._items)}
        self.moves: tuple[Move, ...] = self._start._board.moves(self._items)
        self.game = Game(self._start)
        self.possible_agents = [side for side in SIDES if side != self._opponent]
        self.action_spaces = {agent: self._new_action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}

    def observation_space(self, agent: Side) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: Side) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        seed = int(self._rng.integers(2**63))
        self._player = Player(seed=seed, slip_rate=self._slip_rate, time_limit=self._time_limit)
        self.game = Game(self._start)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._let_opponent_move()
        self._hand_over()

    def step(self, action: int | None) -> None:
        """Makes the selected agent's move, and the opponent's answer. An illegal action raises."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not hasattr(action, "__index__") or not 0 <= action < len(self.moves):
            raise ShannonError(f"an action is a number from 0 to {len(self.moves) - 1}, not {action!r}")
        if agent != self.game.to_move:
            raise ShannonError(f"it is not {agent.title()}'s move in env.game: call reset()")
        index = self._items[action]
        info = self._grade(index) if self._is_graded else {}
        self.game._game.play(index, None)
        try:
            self._let_opponent_move()
        except BaseException:
            # Ctrl-C takes the whole step back, so that it is the agent's move again.
            while self.game.history[-1][0] != agent:
                self.game.undo()
            self.game.undo()
            raise
        self.infos[agent] = info
        self._cumulative_rewards[agent] = 0.0
        self._hand_over()

    def observe(self, agent: Side) -> Observation:
        """A row for each action: is it ours, is it theirs, are we Maker, and our moves left in this turn."""
        game = self.game._game
        owners = np.frombuffer(game.action_owners(), dtype=np.uint8)
        is_up = agent == game.to_move() and not game.winner()
        own = SIDES.index(agent)
        observation = np.empty((len(owners), 4), dtype=np.int32)
        observation[:, 0], observation[:, 1] = owners == own, owners == 1 - own
        observation[:, 2], observation[:, 3] = agent == "maker", min(game.moves_left(), len(owners)) * is_up
        return {"observation": observation, "action_mask": ((owners == 2) & is_up).astype(np.int8)}

    def winning_actions(self) -> list[int]:
        """The actions that are known to win for the selected agent: the oracle."""
        winning, _ = self._solver().moves(self.game._game)
        return [self._action_of[index] for index in winning]

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _repr_svg_(self) -> str | None:
        return self.game._repr_svg_()

    def _new_action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.moves))

    def _new_observation_space(self) -> spaces.Space[Any]:
        count = len(self.moves)
        most = np.tile(np.array([1, 1, 1, min(max(self._start.bias), count)], dtype=np.int32), (count, 1))
        observation, mask = spaces.Box(0, most, dtype=np.int32), spaces.Box(0, 1, (count,), dtype=np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})

    def _solver(self) -> _native.Solver:
        return _limits.solver(time_limit=1 if self._time_limit is None else self._time_limit)

    def _grade(self, index: int) -> dict[str, Any]:
        trial = self.game._game.restarted([])
        trial.play(index, None)
        [(verdict, winning)] = self._solver().review(trial)
        return {"verdict": verdict, "winning": [self._action_of[index] for index in winning]}

    def _let_opponent_move(self) -> None:
        while not self.game.winner and self.game.to_move == self._opponent:
            self.game.play(self._player.choose(self.game))

    def _hand_over(self) -> None:
        """Selects the next agent, and pays out if the game is over."""
        self.agent_selection = self.agents[0] if self._opponent else self.game.to_move
        if winner := self.game.winner:
            self.rewards = {agent: 1.0 if agent == winner else -1.0 for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
