"""One round of Rummikub as an AEC environment: pick rack tiles one at a time and commit them, or draw."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped, unused-ignore]
from pettingzoo.utils.env_logger import EnvLogger  # type: ignore[import-untyped, unused-ignore]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped, unused-ignore]

from .._base.errors import RummikubError
from .._base.guards import require_choice
from .._env.episode import RENDER_MODES, Episode
from .._game.chance import Chance, given_or_fresh_seed
from .._game.moves import Move
from .._game.state import GameState
from .._rules.ruleset import Ruleset
from .._table.rack import Rack
from .._tiles.tile import Tile

__all__ = ["env", "raw_env"]

_SEEDS = 2**128


def env(
    *, players: int = 2, rules: Ruleset | None = None, render_mode: str | None = None
) -> AECEnv[str, dict[str, NDArray[Any]], int | None]:
    """Make a :class:`raw_env` with the checks of PettingZoo's classic games.

    An action that the mask forbids ends the round, with a reward of -1 for that agent and 0 for the others.

    >>> from rummikub_core.pettingzoo import rummikub_v0
    >>> rummikub_v0.env(players=3).possible_agents
    ['player_0', 'player_1', 'player_2']
    """
    return _Checked(raw_env(players=players, rules=rules, render_mode=render_mode))


class _Checked(OrderEnforcingWrapper):  # type: ignore[misc, type-arg, unused-ignore]
    """The three wrappers of PettingZoo's classic games, as one.

    Stacked, they take longer than the game does. They would also miss a move made by ``env.unwrapped.apply``, and
    judge the next action by the mask from before it.
    """

    env: raw_env

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        return self._agents(max_iter) if self._has_reset else super().agent_iter(max_iter)

    def _agents(self, max_iter: int) -> Iterator[str]:
        game, seen = self.env, None
        for _ in range(max_iter):
            if not game.agents:
                return
            assert game._changes != seen, "need to call step() or reset() in a loop over `agent_iter`"
            seen = game._changes
            yield game.agent_selection

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def step(self, action: int | None) -> None:
        game = self.env
        if not self._has_reset or not game.agents:
            super().step(action)  # which says what is wrong
            return
        agent = game.agent_selection
        is_done = game._is_done(agent)
        if type(action) is not int or not 0 <= action <= game.draw_action:  # the space's own test is slow
            is_in_space = (action is None and is_done) or game.action_spaces[agent].contains(action)
            assert is_in_space, "action is not in action space"
        if is_done or game._episode.mask()[action]:
            game.step(action)
        else:
            EnvLogger.warn_on_illegal_move()
            game._disqualify(agent)

    def __str__(self) -> str:
        return str(self.env)


class raw_env(AECEnv):  # type: ignore[misc, type-arg, unused-ignore]  # noqa: N801 - PettingZoo's convention
    """The environment without wrappers. An action that the mask forbids raises, and changes nothing.

    Args:
        players: The number of seats. The agents are ``player_0``, ``player_1`` and so on.
        rules: The rules to play by. The default is the standard edition.
        render_mode: ``"human"`` to print the round after each step, or ``"ansi"`` for :meth:`render` to return it.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "rummikub_v0",
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
        "render_fps": 1,
    }
    """What PettingZoo's tools need to know: the name, and the ways to render."""
    agent_selection: str
    """The agent that acts next."""
    state_space: spaces.Box
    """The space of what :meth:`state` returns."""

    def __init__(self, *, players: int = 2, rules: Ruleset | None = None, render_mode: str | None = None) -> None:
        super().__init__()
        self._episode = Episode(players, rules, render_mode)
        self._next_seed: int | None = None
        self._changes = 0
        """How many resets, steps and moves there have been."""
        encoding = self._episode.encoding
        self.render_mode = self._episode.render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(self.game_state.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {
            agent: spaces.Dict(
                {
                    "observation": encoding.observation_space(),
                    "action_mask": spaces.Box(0, 1, (encoding.actions,), np.int8),
                }
            )
            for agent in self.possible_agents
        }
        self.action_spaces = {agent: spaces.Discrete(encoding.actions) for agent in self.possible_agents}
        self.state_space = encoding.state_space()
        self._start_round(self.game_state)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The tile that each of the first actions picks: colour by colour from 1 up, and then the jokers."""
        return self._episode.encoding.tiles

    @property
    def commit_action(self) -> int:
        """The action that lays the picked tiles."""
        return self._episode.encoding.commit

    @property
    def draw_action(self) -> int:
        """The action that draws a tile, or passes if the pool is empty."""
        return self._episode.encoding.draw

    @property
    def game_state(self) -> GameState:
        """The round as of the last finished turn. It holds every hidden tile, so keep it from the agents."""
        return self._episode.state

    @property
    def picks(self) -> Rack:
        """The tiles picked so far in this turn."""
        return self._episode.picks.tiles

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's observations.

        >>> from rummikub_core.pettingzoo import rummikub_v0
        >>> rummikub_v0.raw_env().observation_space("player_0")["observation"].shape
        (326,)
        """
        return require_choice(agent, self.observation_spaces, "agent")

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's actions.

        >>> from rummikub_core.pettingzoo import rummikub_v0
        >>> rummikub_v0.raw_env().action_space("player_0")
        Discrete(55)
        """
        return require_choice(agent, self.action_spaces, "agent")

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start a round.

        Args:
            seed: Deals as :meth:`GameState.deal <rummikub_core.GameState.deal>` does, and fixes the rounds of the
                resets without a seed that follow. Until a seed is given, rounds are random.
            options: ``{"state": state}`` starts from that state in place of a deal. Other keys are ignored.

        >>> from rummikub_core.pettingzoo import rummikub_v0
        >>> env = rummikub_v0.raw_env()
        >>> env.reset(seed=7)
        >>> env.game_state == rk.GameState.deal(2, seed=7)
        True
        """
        seed = given_or_fresh_seed(self._next_seed if seed is None else seed)
        state = self._episode.given_start(options) or self._episode.deal(seed)
        self._next_seed = Chance(seed, "next round").below(_SEEDS)
        self._start_round(state)
        self._after_step()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Return an agent's ``observation`` and ``action_mask``, which depend only on its view and its own picks.

        >>> from rummikub_core.pettingzoo import rummikub_v0
        >>> env = rummikub_v0.raw_env()
        >>> env.reset(seed=7)
        >>> int(env.observe(env.agent_selection)["action_mask"][env.draw_action])
        1
        """
        seat, episode = require_choice(agent, self._seats, "agent"), self._episode
        is_to_move = seat == episode.state.current and not self._is_done(agent)
        mask = episode.mask().copy() if is_to_move else episode.encoding.mask(None)
        return {"observation": episode.observation(seat), "action_mask": mask}

    def state(self) -> NDArray[np.int16]:
        """Return the whole round as one array, hidden tiles included, for a critic that is trained centrally.

        >>> from rummikub_core.pettingzoo import rummikub_v0
        >>> env = rummikub_v0.raw_env()
        >>> env.reset(seed=7)
        >>> env.state_space.contains(env.state())
        True
        """
        return self._episode.encoding.everything(self.game_state, self.picks)

    def step(self, action: int | None) -> None:
        """Take the selected agent's action. It stays selected until it commits or draws.

        >>> from rummikub_core.pettingzoo import rummikub_v0
        >>> env = rummikub_v0.raw_env()
        >>> env.reset(seed=7)
        >>> env.step(env.draw_action)
        >>> env.game_state.log[-1].move
        Draw()
        """
        if not self.agents:
            raise RummikubError("The round is over: call reset()")
        if self._is_done(self.agent_selection):
            if action is not None:
                raise RummikubError(f"The round is over for {self.agent_selection}, whose only action is now None")
            self._changes += 1
            self._was_dead_step(action)
            return
        self._episode.act(self._episode.read_action(action))
        self._after_step()

    def apply(self, move: Move) -> None:
        """Make a whole move for the selected agent, with the table arranged as the move has it.

        It takes the place of all the steps of a turn, so no tile may have been picked. A move that the rules refuse
        raises :class:`~rummikub_core.IllegalMoveError`, and changes nothing.

        >>> from rummikub_core import bots
        >>> from rummikub_core.pettingzoo import rummikub_v0
        >>> env = rummikub_v0.raw_env()
        >>> env.reset(seed=7)
        >>> env.apply(bots.greedy(env.game_state.view(env.game_state.current)))
        >>> len(env.game_state.log)
        1
        """
        if self._is_done(self.agent_selection):
            raise RummikubError("The round is over: step each agent with None, or call reset()")
        if self.picks:
            raise RummikubError(f"{self.agent_selection} has picked {self.picks}, so its turn must end in a commit")
        self._episode.apply(move)
        self._after_step()

    def render(self) -> str | None:
        """Print the round, with every rack, or in ``"ansi"`` mode return that text.

        >>> from rummikub_core.pettingzoo import rummikub_v0
        >>> rummikub_v0.raw_env(render_mode="ansi").render().splitlines()[:2]
        ['Table: empty', 'Pool: 78 tiles']
        """
        return self._episode.render(self.possible_agents)

    def close(self) -> None:
        """Do nothing: the environment holds no resources.

        >>> from rummikub_core.pettingzoo import rummikub_v0
        >>> rummikub_v0.raw_env().close()
        """

    def _start_round(self, state: GameState) -> None:
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None  # PettingZoo's own note of an ending, which a reset may have cut short
        self._episode.go_to(state)
        self.agent_selection = self.possible_agents[state.current]

    def _after_step(self) -> None:
        self._changes += 1
        state = self._episode.state
        self.agent_selection = self.possible_agents[state.current]
        if state.result is not None:
            for agent, seat in self._seats.items():
                self.rewards[agent] = self._episode.win_reward(seat)
                self.terminations[agent] = True
                self.infos[agent] = {"score": state.result.scores[seat]}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _disqualify(self, agent: str) -> None:
        self._changes += 1
        self.terminations = dict.fromkeys(self.agents, True)
        self.truncations = dict.fromkeys(self.agents, True)
        self.rewards[agent] = -1.0
        self._accumulate_rewards()
        self._deads_step_first()

    def _is_done(self, agent: str) -> bool:
        return agent not in self.agents or self.terminations[agent] or self.truncations[agent]
