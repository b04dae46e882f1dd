"""Shorthand for the tests of `Board`."""

import attrs

import rummikub_core as rk


@attrs.frozen
class Family:
    """Short runs may go round the corner or through three colours, and seat 0 opens with less."""

    name = "family"

    def extra_sets(self, rules):
        for color in "rbok":
            for numbers in (12, 13, 1), (13, 1, 2), (12, 13, 1, 2), (13, 1, 2, 3):
                yield [f"{color}{number}" for number in numbers]
        for number in range(1, 12):
            yield f"r{number} b{number + 1} o{number + 2}"

    def turn_rules(self, view, seat, rules):
        return rules.replace(initial_meld=10, draw_count=2) if seat == 0 else rules


def board_of(table, rack, *, melded=True, **fields):
    return rk.Board.from_position(table, rack, melded=melded, rules=rk.Ruleset(**fields))


def ids(pieces):
    return [piece.id for piece in pieces]


def grid(board):
    return [ids(row) for row in board.rows]


def lying(board):
    """The rows as they lie, with their pins."""
    return " | ".join(map(" ".join, board.play.rows))


def held(board):
    return " ".join(map(str, board.rack))


def find(board, text):
    """The ids of some tiles, from the rack before the table."""
    left, found = [piece for row in (board.rack, *board.rows) for piece in row], []
    for word in text.split():
        found.append(next(piece for piece in left if str(piece) == word and piece not in found))
    return ids(found)


def drag(board, text, row, index=None):
    return board.move(find(board, text), row=row, index=index)
