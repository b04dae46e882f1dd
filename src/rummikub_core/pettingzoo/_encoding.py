"""Actions and observations as numbers."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._box import box_of
from .._counts import pack_tiles, size_of
from .._game.views import View
from .._rack import Rack
from .._rules import Ruleset
from .._tiles import JOKER, TILES, code_of
from ._picks import Picks

_PLANES = 6


class Encoding:
    """The layout for one box and one number of players. ``rummikub_v0`` promises it, so it never changes."""

    def __init__(self, players: int, rules: Ruleset) -> None:
        numbers = range(1, rules.highest + 1)
        self.tiles = (*(TILES[code_of(color, number)] for color in range(rules.colors) for number in numbers), JOKER)
        self.commit, self.draw = len(self.tiles), len(self.tiles) + 1
        self.actions = self.draw + 1
        self._players, self._rules = players, rules
        self._action_of = {tile: action for action, tile in enumerate(self.tiles)}
        self._codes = np.array([tile._code for tile in self.tiles])

    def observation_space(self) -> spaces.Dict:
        """Make the space of what :meth:`features` and :meth:`mask` return."""
        rules, players = self._rules, self._players
        all_tiles = size_of(box_of(rules).counts)
        highs = [max(rules.copies, rules.jokers)] * (_PLANES * len(self.tiles))
        highs += [all_tiles] * players + [1] * (2 * players) + [all_tiles, players]
        return spaces.Dict(
            {
                "observation": spaces.Box(0, np.array(highs, np.int16), dtype=np.int16),
                "action_mask": spaces.Box(0, 1, (self.actions,), np.int8),
            }
        )

    def features(self, view: View, picked: Rack) -> NDArray[np.int16]:
        """Describe what one seat knows. Seats are counted clockwise from that seat."""
        joker_sets = [each for each in view.table if JOKER in each.tiles]
        faces = [
            face for each in joker_sets for tile, face in zip(each.tiles, each.faces, strict=True) if tile.is_joker
        ]
        planes = (
            view.rack._counts - picked._counts,
            picked._counts,
            view.table._counts,
            sum([each._counts for each in joker_sets]),
            pack_tiles(faces),
            view.unseen._counts,
        )
        seats = [(view.seat + offset) % view.players for offset in range(view.players)]
        rest = [
            *(view.rack_sizes[seat] for seat in seats),
            *(view.melded[seat] for seat in seats),
            *(seat == view.current and not view.is_over for seat in seats),
            view.pool_size,
            view.passes,
        ]
        return np.concatenate([self._unpacked(planes), np.array(rest, np.int16)])

    def mask(self, picks: Picks | None) -> NDArray[np.int8]:
        """Mark the actions that may follow these picks. A seat that is not to move has none."""
        mask = np.zeros(self.actions, np.int8)
        if picks is not None:
            mask[[self._action_of[tile] for tile in picks.next_tiles]] = 1
            mask[self.commit] = picks.can_commit
            mask[self.draw] = not picks.tiles
        return mask

    def _unpacked(self, planes: Iterable[int]) -> NDArray[np.int16]:
        """Counts hold 16 bits for each tile code, so their bytes are already an array."""
        data = b"".join([counts.to_bytes(2 * len(TILES), "little") for counts in planes])
        return np.frombuffer(data, "<i2").reshape(_PLANES, -1)[:, self._codes].ravel()
