"""The ways to give a role to each joker of one row after."""

from __future__ import annotations

from typing import NamedTuple

from .newness import NEW, NOT_NEW
from .tracing import Role


class Opening(NamedTuple):
    """What one joker of a shape after may be."""

    new: int
    """Its `newness`, should it have been retrieved."""
    stayers: tuple[tuple[int, int, int], ...]
    """Each joker before that may stay here: its index, the doubt that leaves, and the faces that its lock takes up."""


class Cast(NamedTuple):
    """Roles for the first jokers of a row. All but `held` are as in `Use`."""

    roles: tuple[int, ...]
    staying: int
    claimed: int
    held: int
    """The faces that locked sets take up."""
    doubt: int


class Casting:
    """Lists casts, and keeps them: splitting one set's shapes leaves most rows with the openings that they had."""

    def __init__(self, jokers_by_old_set: list[int], rack_jokers: int) -> None:
        self._rack_jokers = rack_jokers
        self._set_mates: list[int] = []
        """For each joker before, a bit for each joker of its set."""
        for jokers in jokers_by_old_set:
            self._set_mates += [(1 << jokers) - 1 << len(self._set_mates)] * jokers
        self._known: dict[tuple[Opening, ...], list[Cast]] = {(): [Cast((), 0, 0, 0, NEW)]}

    def casts(self, openings: tuple[Opening, ...]) -> list[Cast]:
        """List the different casts of a row with these openings."""
        casts = self._known.get(openings)
        if casts is None:
            casts = self._known[openings] = self._extended(self.casts(openings[:-1]), openings[-1])
        return casts

    def _extended(self, casts: list[Cast], opening: Opening) -> list[Cast]:
        """Extend each cast with every role that the next joker may have."""
        longer: dict[tuple[int, int, int], Cast] = {}

        def add(cast: Cast, role: int, doubt: int, staying: int = 0, claimed: int = 0, held: int = 0) -> None:
            roles = (*cast.roles, role)
            staying |= cast.staying
            held |= cast.held
            if (key := (staying, held, roles.count(Role.FROM_RACK))) not in longer:
                longer[key] = Cast(roles, staying, cast.claimed | claimed, held, cast.doubt or doubt)

        for cast in casts:
            for index, doubt, room in opening.stayers:
                bit = 1 << index
                if cast.staying & bit:
                    continue
                if not room or cast.claimed & bit:
                    add(cast, index, doubt, bit, bit)
                elif not room & cast.held:
                    add(cast, index, doubt, bit, self._set_mates[index], room)
            if cast.roles.count(Role.FROM_RACK) < self._rack_jokers:
                add(cast, Role.FROM_RACK, NEW)
            if opening.new != NOT_NEW:
                add(cast, Role.RETRIEVED, opening.new)
        return list(longer.values())
