"""One round of Rummikub as an AEC environment: pick rack tiles one at a time and commit them, or draw."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

import gymnasium
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped, unused-ignore]
from pettingzoo.utils import wrappers  # type: ignore[import-untyped, unused-ignore]

from .._errors import RummikubError
from .._game.chance import Chance, given_or_fresh_seed
from .._game.scoring import RoundResult
from .._game.state import GameState
from .._guards import require_choice, require_int, require_type, wrong_type
from .._rack import NO_TILES, Rack
from .._rules import Ruleset
from .._tiles import Tile
from ._encoding import Encoding
from ._picks import Picks
from ._picture import picture

__all__ = ["env", "raw_env"]

_RENDER_MODES = {"human": "human", "ansi": "ansi"}
_SEEDS = 2**128


def env(
    *, players: int = 2, rules: Ruleset | None = None, render_mode: str | None = None
) -> AECEnv[str, dict[str, NDArray[Any]], int | None]:
    """Make a :class:`raw_env` inside the wrappers of PettingZoo's classic games.

    An action that the mask forbids ends the round, with a reward of -1 for that agent and 0 for the others.
    """
    game = raw_env(players=players, rules=rules, render_mode=render_mode)
    punished = _TerminateIllegal(game, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(punished))


class _TerminateIllegal(wrappers.TerminateIllegalWrapper):  # type: ignore[misc, type-arg, unused-ignore]
    """Leaves the ending to the game.

    PettingZoo 1.24, the newest that installs on Python 3.15, runs these methods on the wrapper. The `agent_selection`
    that they leave there would hide the game's in every later round.
    """

    def _deads_step_first(self) -> Any:
        return self.unwrapped._deads_step_first()

    def _was_dead_step(self, action: int | None) -> None:
        self.unwrapped._was_dead_step(action)


class raw_env(AECEnv):  # type: ignore[misc, type-arg, unused-ignore]  # noqa: N801 - PettingZoo's convention
    """The environment without wrappers. An action that the mask forbids raises, and changes nothing.

    Args:
        players: The number of seats. The agents are ``player_0``, ``player_1`` and so on.
        rules: The rules to play by. The default is the standard edition.
        render_mode: ``"human"`` to print the round after each step, or ``"ansi"`` for :meth:`render` to return it.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "rummikub_v0",
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
        "render_fps": 1,
    }
    """What PettingZoo's tools need to know: the name, and the ways to render."""
    agent_selection: str
    """The agent that acts next."""
    _state: GameState
    _picks: Picks

    def __init__(self, *, players: int = 2, rules: Ruleset | None = None, render_mode: str | None = None) -> None:
        super().__init__()
        self.render_mode = None if render_mode is None else require_choice(render_mode, _RENDER_MODES, "render_mode")
        self._next_seed: int | None = None
        state = GameState.deal(players, rules=rules)
        self._encoding = Encoding(state.players, state.rules)
        self.possible_agents = [f"player_{seat}" for seat in range(state.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {agent: self._encoding.observation_space() for agent in self.possible_agents}
        self.action_spaces = {
            agent: gymnasium.spaces.Discrete(self._encoding.actions) for agent in self.possible_agents
        }
        self._start_round(state)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The tile that each of the first actions picks: colour by colour from 1 up, and then the joker."""
        return self._encoding.tiles

    @property
    def commit_action(self) -> int:
        """The action that lays the picked tiles."""
        return self._encoding.commit

    @property
    def draw_action(self) -> int:
        """The action that draws a tile, or passes if the pool is empty."""
        return self._encoding.draw

    @property
    def game_state(self) -> GameState:
        """The round as of the last finished turn. It holds every hidden tile, so keep it from the agents."""
        return self._state

    @property
    def picks(self) -> Rack:
        """The tiles picked so far in this turn."""
        return self._picks.tiles

    def observation_space(self, agent: str) -> gymnasium.spaces.Space[Any]:
        """Return the space of an agent's observations."""
        return require_choice(agent, self.observation_spaces, "agent")

    def action_space(self, agent: str) -> gymnasium.spaces.Space[Any]:
        """Return the space of an agent's actions."""
        return require_choice(agent, self.action_spaces, "agent")

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start a round.

        Args:
            seed: Deals as :meth:`GameState.deal <rummikub_core.GameState.deal>` does, and fixes the rounds of the
                resets without a seed that follow. Until a seed is given, rounds are random.
            options: ``{"state": state}`` starts from that state in place of a deal. Other keys are ignored.
        """
        seed = given_or_fresh_seed(self._next_seed if seed is None else seed)
        if not isinstance(options, Mapping | None):
            raise wrong_type("options", "a dict", options)
        if options and "state" in options:
            state = self._require_start(options["state"])
        else:
            state = GameState.deal(self._state.players, seed=seed, rules=self._state.rules)
        self._next_seed = Chance(seed, "next round").below(_SEEDS)
        self._start_round(state)
        self._show()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Return an agent's ``observation`` and ``action_mask``, which depend only on its view and its own picks."""
        seat = require_choice(agent, self._seats, "agent")
        if seat != self._state.current:
            view, picked, picks = self._state.view(seat), NO_TILES, None
        else:
            view, picked, picks = self._picks.view, self.picks, None if self._is_done(agent) else self._picks
        return {"observation": self._encoding.features(view, picked), "action_mask": self._encoding.mask(picks)}

    def step(self, action: int | None) -> None:
        """Take the selected agent's action. It stays selected until it commits or draws."""
        if not self.agents:
            raise RummikubError("The round is over: call reset()")
        if self._is_done(self.agent_selection):
            if action is not None:
                raise RummikubError(f"The round is over for {self.agent_selection}, whose only action is now None")
            self._was_dead_step(action)
            return
        action = require_int(action, "action", 0, self._encoding.actions - 1)
        if not self._encoding.mask(self._picks)[action]:
            raise RummikubError(f"The action mask forbids action {action}: {self._why_not(action)}")
        if action == self.commit_action:
            self._start_turn(self._state.apply(self._picks.move()))
        elif action == self.draw_action:
            self._start_turn(self._state.apply(self._picks.view.draw_or_pass))
        else:
            self._picks = self._picks.plus(self.tiles[action])
        if self._state.result is not None:
            self._finish(self._state.result)
        self._show()

    def render(self) -> str | None:
        """Print the round, with every rack, or in ``"ansi"`` mode return that text."""
        if self.render_mode is None:
            gymnasium.logger.warn("render() does nothing without a render_mode: pass 'human' or 'ansi'")
            return None
        text = picture(self._state, self.picks, self.possible_agents)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Do nothing: the environment holds no resources."""

    def _require_start(self, start: object) -> GameState:
        state, like = require_type(start, GameState, "options['state']"), self._state
        if (state.players, state.rules) != (like.players, like.rules):
            raise RummikubError(f"options['state'] must have this environment's rules and its {like.players} players")
        if state.is_over or state.resigned:
            raise RummikubError("options['state'] must be a round that is not over, and that nobody has left")
        return state

    def _start_round(self, state: GameState) -> None:
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None  # PettingZoo's own note of an ending, which a reset may have cut short
        self._start_turn(state)

    def _start_turn(self, state: GameState) -> None:
        self._state, self._picks = state, Picks(state.view(state.current))
        self.agent_selection = self.possible_agents[state.current]

    def _finish(self, result: RoundResult) -> None:
        drawn = len(result.winners) == len(self.agents)
        for agent, seat in self._seats.items():
            self.rewards[agent] = 0.0 if drawn else 1.0 if seat in result.winners else -1.0
            self.terminations[agent] = True
            self.infos[agent] = {"score": result.scores[seat]}
        self._accumulate_rewards()

    def _is_done(self, agent: str) -> bool:
        return agent not in self.agents or self.terminations[agent] or self.truncations[agent]

    def _why_not(self, action: int) -> str:
        if action == self.draw_action:
            return "a turn with picks must end in a commit"
        if action == self.commit_action:
            return "the picks are not a legal play" if self.picks else "nothing is picked"
        tile = self.tiles[action]
        if tile not in self._picks.view.rack - self.picks:
            return f"there is no {tile} left on the rack"
        return f"no legal play lays {self.picks + tile}"

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()
