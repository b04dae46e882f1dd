"""Actions and observations as numbers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._game.state import GameState
from .._game.views import View
from .._rules.box import box_of
from .._rules.ruleset import Ruleset
from .._table.rack import Rack
from .._table.readings import Reading
from .._table.sets import Set
from .._table.table import Table
from .._tiles.counts import items_of, jokers_in, pack_tiles, size_of, tiles_of
from .._tiles.tile import JOKER, Tile
from .picks import Picks


class Encoding:
    """The layout for one box and one number of players. The environments promise it, so it never changes."""

    def __init__(self, players: int, rules: Ruleset) -> None:
        box = box_of(rules).counts
        self.tiles = tuple(sorted({*tiles_of(box), JOKER}))  # the plain joker has an action even in a box without one
        self.commit, self.draw = len(self.tiles), len(self.tiles) + 1
        self.actions = self.draw + 1
        self._players, self._all_tiles = players, size_of(box)
        self._most_alike = max(rules.copies, jokers_in(box))
        self._action_of = {tile._code: action for action, tile in enumerate(self.tiles)}
        self._plane_size = max(self._action_of) + 1
        self._codes = np.array(list(self._action_of))

    def observation_space(self) -> spaces.Box:
        """Make the space of what :meth:`features` returns."""
        return self._space(planes=6)

    def state_space(self) -> spaces.Box:
        """Make the space of what :meth:`everything` returns."""
        return self._space(planes=self._players + 5)

    def features(self, view: View) -> NDArray[np.int16]:
        """Describe what one seat knows before it picks a tile. Seats are counted clockwise from that seat."""
        planes = (view.rack._counts, 0, *_table_planes(view.table), view.unseen._counts)
        return self._array(planes, _figures(view, view.seat))

    def with_picks(self, features: NDArray[np.int16], picked: Rack) -> NDArray[np.int16]:
        """Copy the features, with these tiles moved from the rack to the picks."""
        features = features.copy()
        for code, copies in items_of(picked._counts):
            action = self._action_of[code]
            features[action] -= copies
            features[len(self.tiles) + action] = copies
        return features

    def everything(self, state: GameState, picked: Rack) -> NDArray[np.int16]:
        """Describe the whole round, hidden tiles included, from seat 0 on."""
        racks = [(rack - picked if seat == state.current else rack)._counts for seat, rack in enumerate(state.racks)]
        planes = (*racks, picked._counts, *_table_planes(state.table), pack_tiles(state.pool))
        return self._array(planes, _figures(state.view(0), 0))

    def mask(self, picks: Picks | None) -> NDArray[np.int8]:
        """Mark the actions that may follow these picks. A seat that is not to move has none."""
        mask = bytearray(self.actions)
        if picks is not None:
            for code in picks.next_codes():
                mask[self._action_of[code]] = 1
            mask[self.commit], mask[self.draw] = picks.can_commit(), picks.can_draw()
        return np.frombuffer(mask, np.int8)

    def _space(self, planes: int) -> spaces.Box:
        highs = [self._most_alike] * (planes * len(self.tiles))
        highs += [self._all_tiles] * self._players + [1] * (2 * self._players) + [self._all_tiles, self._players]
        return spaces.Box(0, np.array(highs, np.int16), dtype=np.int16)

    def _array(self, planes: Sequence[int], figures: Sequence[int]) -> NDArray[np.int16]:
        """Counts hold 16 bits for each tile code, so their bytes are already an array."""
        data = b"".join([counts.to_bytes(2 * self._plane_size, "little") for counts in planes])
        unpacked = np.frombuffer(data, "<i2").reshape(len(planes), -1).take(self._codes, axis=1)
        return np.concatenate([unpacked.ravel(), np.array(figures, np.int16)])


def _table_planes(table: Table) -> tuple[int, int, int]:
    """Count the table's tiles, those of its sets that hold a joker, and what the jokers stand for."""
    joker_sets = table._joker_sets
    faces = sum([_joker_faces(each, each._reading) for each in joker_sets])
    return table._counts, sum([each._counts for each in joker_sets]), faces


@lru_cache(maxsize=256)  # a set stays on the table for many steps
def _joker_faces(joker_set: Set, _reading: Reading) -> int:
    """Count what a set's jokers stand for. The reading tells apart equal sets whose jokers show different faces."""
    faces = []
    for tile, shown, all_faces in zip(joker_set.tiles, joker_set.faces, joker_set.stands_for, strict=True):
        if tile.is_joker:
            faces += [shown, *[Tile(face.color, face.number) for face in all_faces[1:]]]  # a double has a second
    return pack_tiles(faces)


def _figures(view: View, first: int) -> list[int]:
    """List the rack sizes, who has melded and who is to move, from one seat on, and then the pool and the passes."""
    sizes, melded, players = view.rack_sizes, view.melded, view.players
    to_move = [0] * players
    to_move[view.current - first] = not view.is_over
    # Where the round ends after one last turn each, it is those turns that count, and not the passes.
    passes = view.passes if view.last_turns is None else players - view.last_turns
    return [*sizes[first:], *sizes[:first], *melded[first:], *melded[:first], *to_move, view.pool_size, passes]
