"""One agent against bots."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._base.errors import RummikubError
from .._base.guards import require_choice
from .._env.episode import RENDER_MODES, Episode
from .._game.chance import require_seed
from .._game.moves import Resign, require_move
from .._game.state import GameState
from .._rules.ruleset import Ruleset
from .._table.rack import Rack
from .._tiles.tile import Tile
from ..bots import Bot, greedy
from ..bots._results import name_of
from ..bots._rounds import read_bots

_AGENT = 0
_SEEDS = 2**63
_MOST_DEALS = 1_000


class RummikubEnv(gymnasium.Env[Any, Any]):
    """One round against bots, with the actions and the observation of ``rummikub_v0``. The agent has seat 0.

    The agent is asked only when it has a choice: a step with one legal action is taken for it.

    Args:
        opponents: The bots in the other seats, clockwise. The default is one ``greedy``.
        rules: The rules to play by. The default is the standard edition.
        reward: ``"win"`` for 1 or -1 at the end, or ``"score"`` for the agent's score.
        render_mode: ``"human"`` to print the round after each step, or ``"ansi"`` for :meth:`render` to return it.
    """

    metadata: dict[str, Any] = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012 - as in gymnasium.Env
    """What Gymnasium's tools need to know: the ways to render."""

    def __init__(
        self,
        opponents: Iterable[Bot] = (greedy,),
        *,
        rules: Ruleset | None = None,
        reward: str = "win",
        render_mode: str | None = None,
    ) -> None:
        self._opponents = read_bots(opponents, "opponents")
        if not self._opponents:
            raise RummikubError("opponents must have at least one bot")
        self._rewards_score = require_choice(reward, {"win": False, "score": True}, "reward")
        self._episode = Episode(len(self._opponents) + 1, rules, render_mode)
        self._in_play = False
        self.render_mode = self._episode.render_mode
        self.observation_space = self._episode.encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self._episode.encoding.actions)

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
        """The round as of the last finished turn. It holds every hidden tile, so keep it from the agent."""
        return self._episode.state

    @property
    def picks(self) -> Rack:
        """The tiles picked so far in this turn."""
        return self._episode.picks.tiles

    def action_masks(self) -> NDArray[np.bool_]:
        """Say which actions are legal now, as sb3-contrib's ``MaskablePPO`` expects.

        >>> from rummikub_core.gymnasium import RummikubEnv
        >>> env = RummikubEnv()
        >>> observation, info = env.reset(seed=7)
        >>> bool(env.action_masks()[env.draw_action])
        True
        """
        return self._episode.mask().astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int16], dict[str, Any]]:
        """Start a round, and play it up to the agent's first choice. A deal that never gives it one is dealt again.

        Args:
            seed: Deals as :meth:`GameState.deal <rummikub_core.GameState.deal>` does, and fixes the rounds of the
                resets without a seed that follow. Until a seed is given, rounds are random.
            options: ``{"state": state}`` starts from that state in place of a deal. Other keys are ignored.

        >>> from rummikub_core.gymnasium import RummikubEnv
        >>> observation, info = RummikubEnv().reset(seed=7)
        >>> observation.shape, list(info)
        ((326,), ['action_mask'])
        """
        if seed is not None and (seed := require_seed(seed)) < 0:
            raise RummikubError("seed must not be negative")
        start = self._episode.given_start(options)
        super().reset(seed=seed)
        self._in_play = False
        for _ in range(_MOST_DEALS):
            self._episode.go_to(start or self._episode.deal(self._next_seed() if seed is None else seed))
            self._play_to_a_choice()
            if self._in_play:
                return self._observe()
            if start:
                raise RummikubError("From options['state'], the round ends before the agent in seat 0 has a choice")
            seed = None
        raise RummikubError(f"Under these rules the agent had no choice to make in any of {_MOST_DEALS} deals")

    def step(self, action: int) -> tuple[NDArray[np.int16], float, bool, bool, dict[str, Any]]:
        """Take an action, and play on to the agent's next choice. An action that the mask forbids resigns the round.

        >>> from rummikub_core.gymnasium import RummikubEnv
        >>> env = RummikubEnv()
        >>> observation, info = env.reset(seed=7)
        >>> observation, reward, terminated, truncated, info = env.step(env.commit_action)  # nothing is picked
        >>> reward, terminated, info["illegal_action"]
        (-1.0, True, True)
        """
        if not self._in_play:
            raise RummikubError("No round is in play: call reset()")
        episode, action = self._episode, self._episode.read_action(action)
        self._in_play = False  # and so it stays if a bot raises
        if is_legal := episode.mask()[action]:
            episode.act(action)
        else:
            episode.apply(Resign(_AGENT))
        self._play_to_a_choice()
        observation, info = self._observe()
        if episode.state.result is None:
            return observation, 0.0, False, False, info
        score = episode.state.result.scores[_AGENT]
        reward = float(score) if self._rewards_score else episode.win_reward(_AGENT)
        return observation, reward, True, False, info | {"score": score, "illegal_action": not is_legal}

    def render(self) -> Any:
        """Print the round, with every rack, or in ``"ansi"`` mode return that text.

        >>> from rummikub_core.gymnasium import RummikubEnv
        >>> env = RummikubEnv(render_mode="ansi")
        >>> observation, info = env.reset(seed=7)
        >>> env.render().splitlines()[-1]
        'agent is to move'
        """
        return self._episode.render(["agent", *map(name_of, self._opponents)])

    def _next_seed(self) -> int:
        return int(self.np_random.integers(_SEEDS))

    def _play_to_a_choice(self) -> None:
        episode = self._episode
        while not episode.state.is_over:
            if seat := episode.state.current:
                episode.apply(require_move(self._opponents[seat - 1](episode.picks.view), "A bot's answer"))
            elif len(legal := episode.mask().nonzero()[0]) == 1:
                episode.act(int(legal[0]))
            else:
                self._in_play = True
                return

    def _observe(self) -> tuple[NDArray[np.int16], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return self._episode.observation(_AGENT), {"action_mask": self._episode.mask().copy()}
