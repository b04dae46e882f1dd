"""A play that is put together one tile at a time, without ever reaching a dead end."""

from __future__ import annotations

import warnings
from contextlib import suppress
from functools import cached_property
from itertools import islice

from .._counts import ONE, count_of, includes, items_of, less
from .._errors import SearchLimitError
from .._game.moves import Play
from .._game.views import View
from .._rack import NO_TILES, Rack, rack_of
from .._solver.api import Solution, plays, solve
from .._tiles import TILES, Tile

_MOST_PLAYS = 1_000
_UNPROVED = "The solver gave up a search, so the action mask may leave out a legal play. What it allows is legal"


class Picks:
    """The tiles picked so far in one turn, and what may follow. Each answer is worked out when it is first needed.

    A tile is offered only once a legal play that includes it is in hand. So an answer that the solver cannot prove may
    hide a play, but never leads to an illegal one.
    """

    def __init__(self, view: View, tiles: Rack = NO_TILES) -> None:
        self.view, self.tiles = view, tiles
        self._witnesses: list[Solution] = []
        """Legal plays that include the picks."""
        self._possible = view.rack._counts
        """Counts that every legal play with the picks lies within. More picks can only narrow them."""

    def plus(self, tile: Tile) -> Picks:
        """Pick one of :attr:`next_tiles`, and hand on what is known."""
        longer = Picks(self.view, rack_of(self.tiles._counts + ONE[tile._code]))
        longer._witnesses = [play for play in self._witnesses if includes(play.played._counts, longer.tiles._counts)]
        longer._possible = self._possible
        return longer

    @cached_property
    def next_tiles(self) -> frozenset[Tile]:
        """The tiles that some legal play lays on top of the picks."""
        while doubtful := self._spare(self._possible) - self._vouched():
            if not self._ask_about_all(doubtful):
                self._ask_about_each(doubtful)
        return frozenset(TILES[code] for code in self._vouched())

    @cached_property
    def can_commit(self) -> bool:
        """Whether the picks are a legal play as they stand."""
        if self.tiles and not self._exact_witness():
            smallest = self._smallest(tidy=False)
            self._keep(smallest)
            if not smallest.optimal and smallest.played != self.tiles:
                self._look_for(self.tiles, exactly=True)
        return self._exact_witness() is not None

    def move(self) -> Play:
        """Lay exactly the picks, leaving alone the sets that need not change. :attr:`can_commit` must hold."""
        self._witnesses.insert(0, self._smallest(tidy=True))
        play = self._exact_witness()
        assert play is not None
        return Play(play.table)

    def _ask_about_all(self, doubtful: set[int]) -> bool:
        """Look for a play with as many of these tiles as can be. Say whether that settled any of them."""
        heavy = len(self.view.rack)  # outweighs all the other tiles, which break ties in favour of a larger witness
        best = self.view.solve(
            objective=lambda tile: heavy if tile._code in doubtful else 1, must_play=self.tiles, tidy=False
        )
        self._keep(best)
        if doubtful & self._vouched():
            return True
        if best.optimal:
            self._rule_out(doubtful)
        return best.optimal

    def _ask_about_each(self, doubtful: set[int]) -> None:
        for code in sorted(doubtful):
            if code not in self._vouched() and not self._look_for(self.tiles + TILES[code], exactly=False):
                self._rule_out({code})

    def _look_for(self, tiles: Rack, *, exactly: bool) -> bool:
        """Find a play of these tiles the slow way. Unlike `solve`, `plays` shows house rules every table."""
        view = self.view
        melded = view.melded[view.seat]
        found = plays(view.table, view.rack, melded=melded, rules=view.rules, must_play=tiles, tidy=False)
        with suppress(SearchLimitError):
            for play in islice(found, _MOST_PLAYS):
                if not exactly or play.played == tiles:
                    self._keep(play)
                    return True
            if next(found, None) is None:
                return False
        warnings.warn(_UNPROVED, RuntimeWarning, stacklevel=1)
        return False

    def _smallest(self, *, tidy: bool) -> Solution:
        """Find the picks as a play if they are one."""
        view = self.view
        # House rules see the whole rack. Without them the other tiles cannot matter, and would only slow the search.
        rack = view.rack if view.rules.house_rules else self.tiles
        melded = view.melded[view.seat]
        return solve(
            view.table,
            rack,
            melded=melded,
            rules=view.rules,
            objective=lambda tile: -1,
            must_play=self.tiles,
            tidy=tidy,
        )

    def _exact_witness(self) -> Solution | None:
        return next((play for play in self._witnesses if play.played == self.tiles), None)

    def _keep(self, play: Solution) -> None:
        if play:
            self._witnesses.append(play)

    def _rule_out(self, codes: set[int]) -> None:
        self._possible -= sum([count_of(less(self._possible, self.tiles._counts), code) * ONE[code] for code in codes])

    def _vouched(self) -> set[int]:
        return {code for play in self._witnesses for code in self._spare(play.played._counts)}

    def _spare(self, counts: int) -> set[int]:
        """Give the codes of which `counts` has more copies than are picked."""
        return {code for code, _ in items_of(less(counts, self.tiles._counts))}
