"""House rules that add sets. They fit any box, and serve the library and the referee alike."""

from itertools import permutations

import attrs

from .referee import COLORS


@attrs.frozen
class RoundTheCorner:
    """A run may go on from the highest number to the 1, the 2 and so on."""

    name = "round-the-corner"

    def extra_sets(self, rules):
        top = rules.highest
        for color in COLORS[: rules.colors]:
            for start in range(2, top + 1):
                for length in range(max(3, top + 2 - start), top + 1):
                    yield [f"{color}{(number - 1) % top + 1}" for number in range(start, start + length)]


@attrs.frozen
class OddOrEven:
    """A run may go up in twos."""

    name = "odd-or-even"

    def extra_sets(self, rules):
        for color in COLORS[: rules.colors]:
            for start in range(1, rules.highest + 1):
                for end in range(start + 4, rules.highest + 1, 2):
                    yield [f"{color}{number}" for number in range(start, end + 1, 2)]


@attrs.frozen
class Rainbow:
    """Three or four numbers in a row, each in another colour. A joker's colour is often open."""

    name = "rainbow"

    def extra_sets(self, rules):
        for size in 3, 4:
            for start in range(1, rules.highest - size + 2):
                for colors in permutations(COLORS[: min(rules.colors, 4)], size):
                    yield [f"{color}{start + place}" for place, color in enumerate(colors)]


@attrs.frozen
class Listed:
    """Just these rows."""

    name = "listed"
    rows: tuple[str, ...]

    def extra_sets(self, rules):
        return [row.split() for row in self.rows]
