"""A slow, literal reading of the rules for rows with a double, colour-change or mirror joker.

A row is a tuple of words as they lie, such as ("b2", "jd=3", "b5"). A face is a tile's text, "-4" for the colour
change that fills 4, or "jm".
"""

from itertools import pairwise, permutations, product

DOUBLE, CHANGE, MIRROR = SPECIAL = "jd", "jc", "jm"


def kind(word):
    """The tile of a word, without its pin."""
    return word.partition("=")[0]


def places(words):
    """The index of the word that fills each place. A double fills two."""
    return [index for index, word in enumerate(words) for _ in range(2 if kind(word) == DOUBLE else 1)]


def ways_to_read(words, colors, highest):
    """Every way to give each word its faces, as (is_run, the faces of each word). `colors` is the box's letters."""
    numbers = [int(word[1:]) for word in words if word[0] != "j"]
    kinds = [kind(word) for word in words]
    if len(words) < 3 or not numbers or kinds.count(MIRROR) > 1:
        return
    at = places(words)
    side = at[: at.index(kinds.index(MIRROR))] if MIRROR in kinds else at
    if MIRROR in kinds and len(at) != 2 * len(side) + 1:
        return
    # What lies on each place of the left side, and across the mirror from it.
    lying = [{kinds[at[place]], kinds[at[-1 - place if MIRROR in kinds else place]]} for place in range(len(side))]
    sides = [(True, faces) for faces in run_faces(lying, colors, highest)]
    if len(side) > 1:
        sides += [(False, faces) for faces in group_faces(lying, colors, numbers[0])]
    for is_run, faces in sides:
        row = [*faces, MIRROR, *reversed(faces)] if MIRROR in kinds else faces
        given = tuple(tuple(face for face, i in zip(row, at, strict=True) if i == index) for index in range(len(words)))
        if all(map(fits, words, given)):
            yield is_run, given


def run_faces(lying, colors, highest):
    """The faces of each run of this length that changes colour where a colour change lies."""
    changes = [CHANGE in tiles for tiles in lying]
    stretch = [sum(changes[:place]) for place in range(len(lying))]
    starts = {int(tile[1:]) - place for place, tiles in enumerate(lying) for tile in tiles if tile[0] != "j"}
    for start in starts & set(range(1, highest - len(lying) + 2)):
        for shades in product(colors, repeat=sum(changes) + 1):
            if all(first != second for first, second in pairwise(shades)):
                yield [f"{'-' if changes[p] else shades[stretch[p]]}{start + p}" for p in range(len(lying))]


def group_faces(lying, colors, number):
    """The faces of each group of this size, in each order that agrees with the numbered tiles."""
    known = [next((tile[0] for tile in tiles if tile[0] != "j"), None) for tiles in lying]
    missing = [color for color in colors if color not in known]
    for chosen in map(iter, permutations(missing, known.count(None))):
        shades = [color or next(chosen) for color in known]
        if len(set(shades)) == len(shades) and set(shades) <= set(colors):
            yield [f"{color}{number}" for color in shades]


def fits(word, faces):
    if word[0] != "j" or kind(word) == MIRROR:
        return faces == (word,)
    return all((face[0] == "-") == (kind(word) == CHANGE) for face in faces) and word in (kind(word), pin(word, faces))


def pin(word, faces):
    """A word with its pin, if it takes one."""
    if word[0] != "j" or word == MIRROR:
        return word
    return f"{kind(word)}={min(int(face[1:]) for face in faces)}"


def rows_to_try(tiles, highest):
    """Rows of these tiles, among which is every set with a special joker. Many are no sets."""
    for start, step in product(range(1, highest + 1), (0, 1)):
        for left, rest in _sides(tiles, start, step, highest, ""):
            if len(left) > 2 and (DOUBLE in left or CHANGE in left):
                yield left
            if left and MIRROR in rest:
                for right, _ in _sides(rest, start, step, highest, "", len(places(left))):
                    if len(places(right)) == len(places(left)):
                        yield (*left, MIRROR, *reversed(right))


def _sides(tiles, number, step, highest, seen, room=26):
    """Each row whose numbers go up from `number` by `step`, with the tiles that it leaves.

    `seen` has the colours since the last colour change: one only in a run, and all different in a group.
    """
    yield (), tiles
    for tile in sorted(set(tiles) - {MIRROR}) if number <= highest else ():
        width, color = len(places([tile])), tile[0].strip("j")
        if width > room or (tile == CHANGE and not step):
            continue
        if color and (int(tile[1:]) != number or (seen[:1] not in ("", color) if step else color in seen)):
            continue
        index = tiles.index(tile)
        rest, colors = tiles[:index] + tiles[index + 1 :], "" if tile == CHANGE else seen + color
        for row, left in _sides(rest, number + step * width, step, highest, colors, room - width):
            yield (tile, *row), left
