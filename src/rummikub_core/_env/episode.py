"""A round that is played one action at a time. Both environments are built on it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._base.errors import RummikubError, WrongTypeError
from .._base.guards import require_choice, require_int, require_type, wrong_type
from .._base.wording import counted
from .._game.moves import Move
from .._game.state import GameState
from .._rules.ruleset import Ruleset
from ..render import text
from .encoding import Encoding
from .picks import Picks

RENDER_MODES = ("human", "ansi")


def _read_render_mode(mode: str) -> str:
    try:
        return require_choice(mode, {each: each for each in RENDER_MODES}, "render_mode")
    except RummikubError as error:
        # Stable-Baselines3 asks for "rgb_array" first, and tries again without a mode only after a TypeError.
        raise WrongTypeError(str(error)) from None


class Episode:
    """The state of a round, and the picks of the seat to move."""

    state: GameState
    picks: Picks
    _mask: NDArray[np.int8] | None
    _features: NDArray[np.int16] | None
    """What the seat to move observes. Like the mask, it is worked out when it is first needed."""

    def __init__(self, players: int, rules: Ruleset | None, render_mode: str | None) -> None:
        self.render_mode = None if render_mode is None else _read_render_mode(render_mode)
        self.go_to(GameState.deal(players, rules=rules))
        if self.state.is_over:
            raise RummikubError(f"With {players} players these rules leave no pool, and end the round at the deal")
        self.encoding = Encoding(self.state.players, self.state.rules)

    def deal(self, seed: int) -> GameState:
        """Deal another round like this one."""
        return GameState.deal(self.state.players, seed=seed, rules=self.state.rules)

    def given_start(self, options: object) -> GameState | None:
        """Read the state, if any, from the `options` of a reset."""
        if not isinstance(options, Mapping | None):
            raise wrong_type("options", "a dict", options)
        if not options or "state" not in options:
            return None
        state, like = require_type(options["state"], GameState, "options['state']"), self.state
        if (state.players, state.rules) != (like.players, like.rules):
            raise RummikubError(f"options['state'] must have this environment's rules and its {like.players} players")
        if state.is_over or state.resigned:
            raise RummikubError("options['state'] must be a round that is not over, and that nobody has left")
        return state

    def go_to(self, state: GameState) -> None:
        """Start a turn."""
        self.state, self.picks = state, Picks(state.view(state.current))
        self._mask = self._features = None

    def mask(self) -> NDArray[np.int8]:
        """Mark the actions of the seat to move. Callers get a copy, never this array."""
        if self._mask is None:
            self._mask = self.encoding.mask(None if self.state.is_over else self.picks)
        return self._mask

    def observation(self, seat: int) -> NDArray[np.int16]:
        """Describe what a seat knows."""
        if seat != self.state.current:
            return self.encoding.features(self.state.view(seat))
        if self._features is None:
            self._features = self.encoding.features(self.picks.view)
        return self.encoding.with_picks(self._features, self.picks.tiles)

    def read_action(self, action: object) -> int:
        """Return an action that is in the action space."""
        return require_int(action, "action", 0, self.encoding.actions - 1)

    def act(self, action: int) -> None:
        """Take an action. One that the mask forbids raises, and changes nothing."""
        if not self.mask()[action]:
            raise RummikubError(f"The action mask forbids action {action}: {self._why_not(action)}")
        if action == self.encoding.commit:
            self.apply(self.picks.move())
        elif action == self.encoding.draw:
            self.apply(self.picks.view.draw_or_pass)
        else:
            self.picks.add(self.encoding.tiles[action])
            self._mask = None

    def apply(self, move: Move) -> None:
        """Make a whole move for the seat to move."""
        self.go_to(self.state.apply(move, seat=self.state.current))

    def win_reward(self, seat: int) -> float:
        """Give 1 for a win and -1 for a loss, or 0 if everyone shares the win. The round must be over."""
        assert self.state.result is not None
        winners = self.state.result.winners
        return 0.0 if len(winners) == self.state.players else 1.0 if seat in winners else -1.0

    def render(self, names: Sequence[str]) -> str | None:
        """Print the round, or return it as text, as the render mode asks."""
        if self.render_mode == "ansi":
            return self._picture(names)
        if self.render_mode == "human":
            print(self._picture(names), end="\n\n")
        else:
            gymnasium.logger.warn("render() does nothing without a render_mode: pass 'human' or 'ansi'")
        return None

    def _picture(self, names: Sequence[str]) -> str:
        """Show the table, every rack, and the picks or the scores."""
        state, picked = self.state, self.picks.tiles
        lines = ["Table:" if state.table else "Table: empty", *(f"  {row}" for row in text(state.table).splitlines())]
        lines.append(f"Pool: {counted(len(state.pool), 'tile')}")
        for seat, name in enumerate(names):
            rack = state.racks[seat] - picked if seat == state.current else state.racks[seat]
            lines.append(f"{name}{'' if state.melded[seat] else ' (not melded)'}: {text(rack) or 'no tiles'}")
        if state.result is None:
            lines.append(f"{names[state.current]} {f'has picked {picked}' if picked else 'is to move'}")
        else:
            scores = (f"{name} {score:+}" for name, score in zip(names, state.result.scores, strict=True))
            lines.append(f"Scores: {', '.join(scores)}")
        return "\n".join(lines)

    def _why_not(self, action: int) -> str:
        picked = self.picks.tiles
        if action == self.encoding.draw:
            return "a turn with picks must end in a commit" if picked else "the rules force a play"
        if action == self.encoding.commit:
            return "the picks are not a legal play" if picked else "nothing is picked"
        tile = self.encoding.tiles[action]
        if tile not in self.picks.view.rack - picked:
            return f"there is no {tile} left on the rack"
        return f"no legal play lays {picked + tile}"
