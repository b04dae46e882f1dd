# cython: infer_types=True
"""What the joker rules mean for the search: which jokers stay, what retrieving the others takes, and where they may go.

The rules themselves are the validator's. All of this only narrows the search, and errs towards yes.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

from ..._table.candidates import numbers_mask
from ..._table.readings import GROUP, MIN_SET_SIZE, RUN
from ..._table.sets import Set
from ..._tiles.codes import (
    COLOR_CHANGE_CODE,
    DOUBLE_CODE,
    FIRST_NUMBERED,
    JOKER_CODE,
    MIRROR_CODE,
    Code,
    Mark,
    code_in,
    pin_in,
)
from ..._tiles.counts import (
    BIT,
    NOTHING,
    ONE,
    Counts,
    Mask,
    any_of,
    code_on,
    codes_in,
    count_of,
    includes,
    jokers_in,
    less,
    mask_of,
    only_jokers,
    pack,
    special_jokers_in,
)
from ..._validation.jokers.colorings import MIRROR_FACE, Coloring, colorings_of
from ..._validation.jokers.rules import (
    Role,
    checks_of,
    has_left,
    has_room_for,
    looks_added_to,
    rack_tiles_needed,
    repeats_needed,
    replacement,
    replacements_at_hand,
    replaces_from_rack,
    sets_including,
)
from ..bounds.protocol import spot_of
from ..budget import Budget
from ..question import Position

NO_REPEATS: frozenset[Mask] = frozenset()
NUMBERED = any_of(BIT[FIRST_NUMBERED:])
_ONE_OF_EACH = sum(ONE, NOTHING)
_STAYS_AT_WILL = -3  # the role of a joker that stays where it could as well be retrieved


class Stayer:
    """A joker that keeps its face although its set is broken."""

    __slots__ = ("code", "home", "owner")

    def __init__(self, owner: int, home: Coloring, face: Mask) -> None:
        self.owner, self.home = owner, home
        """The index of its set among the broken ones, and the faces of that set."""
        self.code = code_on(face)


class Case:
    """Some broken sets, and whether each of their jokers stays or is retrieved."""

    __slots__ = ("broken", "claimed", "freed", "replacements", "retrieved", "staying", "unruled")

    def __init__(self, broken: tuple[Set, ...], freed: Counts) -> None:
        self.broken, self.freed = broken, freed
        """The broken sets that have jokers, and the tiles of all broken sets."""
        self.staying: tuple[Stayer, ...] = ()
        self.retrieved = NOTHING
        """The jokers that are retrieved. Where that takes no replacement, each of them may also stay."""
        self.unruled = NOTHING
        """The jokers that the search treats as if they came from the rack."""
        self.replacements = self.claimed = NOTHING
        """The tiles that have to be played to retrieve those, and those of them that count for nothing else."""

    def faces_of(self, staying: int) -> Counts:
        """Count the faces of some staying jokers, given by a bit for each."""
        faces = NOTHING
        for stayer in self.stayers(staying):
            faces += ONE[stayer.code]
        return faces

    def stayers(self, staying: int) -> list[Stayer]:
        """List some staying jokers, given by a bit for each."""
        return [self.staying[index] for index in range(len(self.staying)) if staying >> index & 1]


def cases_of(
    position: Position, broken: tuple[Set, ...], freed: Counts, rack: Counts, budget: Budget
) -> Iterator[Case]:
    """Yield every case that a rack can pay for, beginning with those in which the jokers stay."""
    rules, case = position.rules, Case(broken, freed)
    checks = checks_of(rules)
    if not broken or True not in checks:
        case.unruled = only_jokers(freed)
        return iter([case])
    if not checks.replaced:
        case.retrieved = only_jokers(freed)
        return iter([case])
    ruled = list(broken)
    if len(broken) < len(position.table._joker_sets):
        # A joker could stay in the place of one in a kept set, which would then be the one to move.
        twins = [joker for old in position.table._joker_sets for joker in old._jokers]
        for old in broken:
            for joker in old._jokers:
                twins.remove(joker)
        ruled = [old for old in broken if not set(old._jokers).intersection(twins)]
        case.unruled = only_jokers(freed) - sum([only_jokers(old._counts) for old in ruled], NOTHING)
    at_hand = replacements_at_hand(position.table._counts, rules)
    options = [_options(owner, ruled[owner], rack + at_hand, position) for owner in range(len(ruled))]
    return _paying(case, options, rack, at_hand, position, budget)


def _options(owner: int, old: Set, stock: Counts, position: Position) -> list[tuple[tuple[Stayer, ...], int, Counts]]:
    """List the choices for one set's jokers: those that stay, how many are retrieved, and the tiles that that takes."""
    options: list[tuple[tuple[Stayer, ...], int, Counts]] = []
    for home in colorings_of(old._reading, position.box.colors):
        choices: list[tuple[tuple[Stayer, ...], int, Counts]] = [((), 0, NOTHING)]
        for face in home.joker_faces:
            stayer, price = Stayer(owner, home, face), pack(codes_in(replacement(home, face, position.rules)))
            paid = [
                (stay, count + 1, tiles + price) for stay, count, tiles in choices if includes(stock, tiles + price)
            ]
            choices = [((*stay, stayer), count, tiles) for stay, count, tiles in choices] + paid
        options += [each for each in choices if each not in options]
    if len(options) > 1:
        options.sort(key=_retrieved_in)
    return options


def _retrieved_in(option: tuple[tuple[Stayer, ...], int, Counts]) -> int:
    return option[1]


def _paying(
    start: Case,
    options: list[list[tuple[tuple[Stayer, ...], int, Counts]]],
    rack: Counts,
    at_hand: Counts,
    position: Position,
    budget: Budget,
) -> Iterator[Case]:
    for chosen in product(*options):
        budget.spend()
        case, price = Case(start.broken, start.freed), NOTHING
        for staying, retrieved, tiles in chosen:
            case.staying += staying
            if retrieved:
                case.retrieved, price = case.retrieved + ONE[JOKER_CODE] * retrieved, price + tiles
        case.unruled, case.replacements = start.unruled, less(price, at_hand) if at_hand else price
        case.claimed = price if replaces_from_rack(position.rules) else NOTHING
        if includes(rack, case.replacements):
            yield case


class Roles:
    """Where the loose jokers of one set came from, and what that asks of the rest of the table."""

    __slots__ = ("counted", "rack_jokers", "repeats", "retrieved", "spots", "staying")

    def __init__(self) -> None:
        self.staying = 0
        self.retrieved = self.rack_jokers = NOTHING
        """As in a branch."""
        self.spots = 0
        """Where those that do not stay are."""
        self.counted = NOTHING
        """The tiles that count as played beside a retrieved joker."""
        self.repeats = NO_REPEATS


class JokerRules:
    """The joker rules for the branches of one case. A set before goes by the mask of its faces."""

    def __init__(self, position: Position, case: Case, kept: tuple[Set, ...], rack: Counts, budget: Budget) -> None:
        """The play may lay the tiles `rack`, and lays all the jokers among them."""
        self._position, self._case, self._kept, self._budget = position, case, kept, budget
        self._checks, self._colors = checks_of(position.rules), position.box.colors
        self._rack_jokers, self._stock = only_jokers(rack) + case.unruled, position.table._counts + rack
        self._known: dict[object, list[Roles]] = {}
        self._homes: list[Coloring] = []
        """The sets whose jokers a loose one may turn out to be, staying at will.

        A kept set's joker can stay in another set, if a retrieved one takes its place. The kept set still looks whole.
        """
        if case.retrieved:
            olds = kept if self._checks.replaced else position.table._joker_sets
            self._homes = [home for old in olds if old._jokers for home in self.colorings(old)]
        self._olds: list[Mask] = []
        """The sets before that have no open colour."""
        self._repeatable: list[Mask] = []
        if self._checks.new_set and position.table._joker_sets and not position.table_is_closed:
            every = [[home.faces for home in self.colorings(old)] for old in position.table._joker_sets]
            self._olds = [old._numbered for old in position.table._sets if not old._jokers]
            maybe = self._olds + [faces for each in every for faces in each]
            self._olds += [each[0] for each in every if len(each) == 1]
            self._single = NUMBERED & ~mask_of(less(self._stock, _ONE_OF_EACH))
            self._reach = jokers_in(self._stock) + count_of(self._stock, DOUBLE_CODE) - 1
            """The tiles that have no twin, and the most faces that jokers can have besides the one that is added."""
            self._repeatable = [old for old in dict.fromkeys(maybe) if self._can_repeat(old)]
        self.counts_rack_tiles = bool(self._checks.rack_tiles and case.broken)
        if self.counts_rack_tiles:
            self._countable = mask_of(rack - case.claimed)
            self._only_on_rack = self._countable & ~mask_of(position.table._counts + case.claimed)
        self.together = self._together()
        """The faces that a set must not be cut between, because these rules could then refuse it."""

    def colorings(self, whole: Set) -> tuple[Coloring, ...]:
        """Give each way to decide the faces of a set."""
        return colorings_of(whole._reading, self._colors)

    def _together(self) -> list[Mask]:
        masks = [stayer.home.faces for stayer in self._case.staying]
        if self._checks.locked or self._checks.new_set:
            at_will = self._case.unruled or not self._checks.replaced
            masks += [extent_of(old, self._position, False) for old in self._case.broken if at_will]
            masks += [extent_of(old, self._position, False) for old in self._kept if old._jokers and self._homes]
        for old in self._repeatable:
            is_special = old & NUMBERED != old  # it has the face of a mirror or of a colour change
            masks.append(NUMBERED if is_special else old)
        return masks

    def _can_repeat(self, old: Mask) -> bool:
        """Say whether there may be tiles for one more set that includes an old one, and a joker to add to one."""
        if (old & self._single).bit_count() > self._reach:  # the usual case
            return False
        copies, stock, codes = self._copies_needed(old), self._stock, codes_in(old & NUMBERED)
        for other in self._kept:  # the jokers of a kept set can help only on their own numbers
            if other._jokers and not extent_of(other, self._position, False) & old:
                stock -= only_jokers(other._counts)
        changes = (old & ~NUMBERED & ~MIRROR_FACE).bit_count() * copies
        if count_of(stock, COLOR_CHANGE_CODE) < changes or (
            old & MIRROR_FACE and count_of(stock, MIRROR_CODE) < copies
        ):
            return False
        spare = count_of(stock, JOKER_CODE) + 2 * count_of(stock, DOUBLE_CODE)
        if not special_jokers_in(stock):
            spare -= 1
        for code in codes:
            spare -= max(0, copies - count_of(stock, code))
        return spare >= 0

    def _copies_needed(self, old: Mask) -> int:
        return repeats_needed(max(1, sets_including(old, self._olds)))

    def may_include(self, whole: Set, faces: Mask) -> bool:
        """Say whether a set could have all these faces."""
        return sets_including(faces, [each.faces for each in self.colorings(whole)]) > 0

    def unrepeated(self, repeats: frozenset[Mask], fixed: tuple[Set, ...]) -> Mask | None:
        """Give a set before that these fixed sets have yet to repeat, if there is one."""
        for old in sorted(repeats):
            if len([each for each in fixed if self.may_include(each, old)]) < self._copies_needed(old):
                return old
        return None

    def worth_repeating(self, fixed: tuple[Set, ...]) -> list[Mask]:
        """List the sets before that can be repeated, and that a fixed set with a joker may look added to."""
        return [old for old in self._repeatable if any(each._jokers and self.may_include(each, old) for each in fixed)]

    def roles(self, new: Set, held: tuple[Set, ...]) -> list[Roles]:
        """List the different roles that the loose jokers of a set may have. Those of the `held` sets just stay."""
        self._budget.spend()
        key = (new._reading, held) if held else new._reading
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = []
            loose = list(new._jokers)
            for old in held:
                for mark in old._jokers:
                    loose.remove(mark)
            seen: set[object] = set()
            for coloring in self.colorings(new) if loose else ():
                for jokers in combinations(zip(new._jokers, coloring.joker_faces, strict=True), len(loose)):
                    if not held or sorted([mark for mark, _ in jokers]) == sorted(loose):
                        for chosen in product(*[self._choices(coloring, mark, face) for mark, face in jokers]):
                            self._add_roles(found, coloring, jokers, chosen, seen)
            if not loose:
                found.append(Roles())
        return found

    def _choices(self, new: Coloring, mark: Mark, face: Mask) -> list[tuple[int, list[Mask]]]:
        """List the roles that one joker may have, each with the sets before that would have to be repeated."""
        one = ONE[code_in(mark)]
        choices: list[tuple[int, list[Mask]]] = []
        added_to = looks_added_to(self._olds, new, face)
        may_be_new = not [old for old in added_to if old not in self._repeatable]
        for index, stayer in enumerate(self._case.staying):
            if BIT[stayer.code] == face:
                if not has_left(stayer.home, new):
                    choices.append((index, []))
                elif may_be_new:
                    choices.append((index, added_to))
        if includes(self._case.retrieved, one):
            homes = [home for home in self._homes if face in home.joker_faces]
            if self._checks.locked:
                homes = [home for home in homes if has_room_for(home.faces, new.faces)]
            if [home for home in homes if not has_left(home, new)]:
                choices.append((_STAYS_AT_WILL, []))
            elif may_be_new:
                choices.append((_STAYS_AT_WILL if homes else Role.RETRIEVED, added_to))
        if includes(self._rack_jokers, one):
            choices.append((Role.FROM_RACK, []))
        return choices

    def _add_roles(
        self,
        found: list[Roles],
        new: Coloring,
        jokers: tuple[tuple[Mark, Mask], ...],
        chosen: tuple[tuple[int, list[Mask]], ...],
        seen: set[object],
    ) -> None:
        """Add one choice of roles, if the rules allow it and no other has had the same effect."""
        self._budget.spend()
        roles = Roles()
        for index in range(len(jokers)):
            (mark, face), (role, repeats) = jokers[index], chosen[index]
            if role >= 0:
                roles.staying |= 1 << role
            elif role == Role.FROM_RACK:
                roles.rack_jokers += ONE[code_in(mark)]
            else:
                roles.retrieved += ONE[code_in(mark)]
            if role < 0 and code_in(mark) == JOKER_CODE:
                roles.spots |= spot_of(code_on(face), new.set.kind is GROUP)
            if repeats:
                roles.repeats = roles.repeats.union(repeats)
        needed = rack_tiles_needed([role for role, _ in chosen], self._position.rules) if self.counts_rack_tiles else 0
        effect = roles.staying, roles.retrieved, roles.repeats, needed
        if effect in seen or not self._may_stay(new, roles.staying):
            return
        seen.add(effect)
        if not needed:
            found.append(roles)
            return
        # The tiles that can only have come from the rack always count.
        certain = codes_in(new.set._numbered & self._only_on_rack)[:needed]
        for codes in combinations(
            codes_in(new.set._numbered & self._countable & ~self._only_on_rack), needed - len(certain)
        ):
            self._budget.spend()
            counting = Roles()
            counting.staying, counting.retrieved, counting.rack_jokers = (
                roles.staying,
                roles.retrieved,
                roles.rack_jokers,
            )
            counting.spots, counting.repeats, counting.counted = roles.spots, roles.repeats, pack([*certain, *codes])
            found.append(counting)

    def lacks_rack_tiles(self, codes: tuple[Code, ...], wild: int, staying: int, rack_jokers: Counts) -> bool:
        """Say at a glance whether a set has a retrieved joker and too few played tiles. `wild` jokers do not stay."""
        from_rack, countable = jokers_in(rack_jokers), 0
        if self._homes or from_rack >= max(wild, codes.count(JOKER_CODE) - staying.bit_count()):
            return False
        for code in codes:
            if BIT[code] & self._countable:
                countable += 1
        return countable + from_rack < self._position.rules.joker_rack_tiles

    def _may_stay(self, new: Coloring, staying: int) -> bool:
        """Say whether a set has room for each locked set that these jokers come from, and all its staying jokers."""
        if not staying or not self._checks.locked:
            return True
        room, homes = new.faces, {stayer.owner: stayer.home for stayer in self._case.stayers(staying)}
        for home in homes.values():
            if not has_room_for(home.faces, room):
                return False
            room ^= home.faces
        return not [stayer for stayer in self._case.stayers(~staying) if stayer.owner in homes]

    def has_a_run_to_spare(self, new: Set, held: tuple[Set, ...], roles: Roles) -> bool:
        """Say whether three plain tiles could come off one end of a run, and no joker rule would notice."""
        if len(new.tiles) < 2 * MIN_SET_SIZE or new.kind is not RUN or new._numbered.bit_count() == MIN_SET_SIZE:
            return False
        if [old for old in held if old._jokers]:  # a retrieved joker may take that one's place, and need the tiles
            return False
        needed = ~new._numbered | mask_of(roles.counted) | any_of([old._numbered for old in held])
        needed |= any_of([mask for mask in self.together if mask & new._numbered])
        for end in new.faces[:MIN_SET_SIZE], new.faces[-MIN_SET_SIZE:]:
            if not needed & any_of([BIT[face._code] for face in end]):
                return True
        return False


def extent_of(old: Set, position: Position, is_held: bool) -> Mask:
    """Give every face that a set may have. One with a mirror that is held whole also needs all above it uncut."""
    numbers = [pin_in(mark) + step for mark in old._jokers if pin_in(mark) for step in range(_places_of(mark))]
    if is_held and MIRROR_CODE in old._jokers:
        numbers = list(range(old._reading.numbers[0], position.box.highest + 1))
    return old._numbered | numbers_mask([min(number, position.box.highest) for number in numbers], position.box)


def _places_of(joker: Mark) -> int:
    return 2 if code_in(joker) == DOUBLE_CODE else 1
