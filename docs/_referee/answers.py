"""What the referee page asks. Each function takes the part of the page's address after the #, which is the position."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl

from example_rules import RULESETS
from rounds import Round

import rummikub_core as rk
from rummikub_core._base.guards import quote, require_choice
from rummikub_core._base.wording import counted
from rummikub_core._notation.reader import MARK_TEXTS, Reader, texts_of
from rummikub_core._tiles.tile import JOKER_NAMES, TILES
from rummikub_core._validation.opinions import turn_judge
from rummikub_core.render._opinions import verdict_lines
from rummikub_core.render._scene import _loose_pieces, judged_scene, scene_of
from rummikub_core.render._svg import _draw_tile, write_svg

MAX_NODES = 100_000
"""A tenth of the library's default, because a search holds up every later answer."""

BOXES = {name: (name, rules) for name, rules in {**rk.EDITIONS, **RULESETS}.items()}
TURN_PARTS = ("before", "rack", "after", "first-meld")
RULE_OF_OUTCOME = {
    "Play goes on": "rule-turn",
    "Round over": "rule-scoring",
    "New deal": "rule-redeal",
    "No new deal": "rule-redeal",
}


class Turn(NamedTuple):
    before: str
    after: str
    """It is empty until the turn is begun."""
    rack: str
    melded: bool


def read_address(address):
    """Give the edition's name, its rules, and the turn or the round. A part that would be ignored is refused."""
    pairs = parse_qsl(address, keep_blank_values=True)
    is_round = any(name == "racks" for name, _ in pairs)
    known = {name: name for name in ("edition", *(Round._fields if is_round else TURN_PARTS))}
    parts = {}
    for name, text in pairs:
        if name != (part := require_choice(name, known, "part of the address")):  # the form would not find it
            raise rk.RummikubError(f"Unknown part of the address {quote(name)}. Did you mean '{part}'?")
        if name in parts:
            raise rk.RummikubError(f"The address has {quote(name)} more than once")
        parts[name] = text
    edition, rules = require_choice(parts.pop("edition", "standard"), BOXES, "edition")
    if is_round:
        return edition, rules, Round(**{"moves": "", **parts})
    melded = require_choice(parts.get("first-meld", "no"), {"yes": False, "no": True}, "value of first-meld")
    return edition, rules, Turn(*(parts.get(name, "").strip() for name in ("before", "after", "rack")), melded)


def show(address):
    """Give the verdict or the problem, and as much of the board as can be read."""
    edition, rules, position = read_address(address)
    editions = {edition: rules, **rk.EDITIONS}
    if isinstance(position, Round):
        return {"edition": edition, **judge_round(position, rules, editions)}
    shown = {"edition": edition, "firstMeld": not position.melded}
    with suppress(rk.RummikubError):  # judging gives the same refusal
        shown["board"] = board(position, rules)
    try:
        return shown | judge_turn(position, rules, editions)
    except rk.RummikubError as error:
        return shown | {"problem": str(error)}


def judge_turn(turn, rules, editions):
    scene, verdict = judged_scene(turn.before, turn.after or turn.before, turn.rack, turn.melded, rules)
    if not turn.after:
        return {}
    broken = [f"rule-for-{each.code}" for each in verdict.violations]
    return {
        "lines": verdict_lines(turn_judge(*turn, rules), editions, melded=turn.melded),
        "rules": list(dict.fromkeys(broken)) or ["rule-play" if turn.melded else "rule-initial-meld"],
        "picture": write_svg(scene, notes=False),
        "invalidRows": [index for index, each in enumerate(verdict.sets) if each is None],
    }


def judge_round(position, rules, editions):
    if not position.racks.strip():
        return {}
    _, opinion = position.play(rules)
    broken = [f"rule-for-{code}" for _, code in opinion.reasons if code]
    return {
        "lines": verdict_lines(position.judge, editions),
        "rules": list(dict.fromkeys(broken)) or [RULE_OF_OUTCOME[opinion.word]],
        "picture": write_svg(position.scene(rules), position.story(rules), notes=False),
    }


def board(turn, rules):
    """Give the text of each tile where it lies, whether or not the rows are sets, and the tiles to choose from."""
    before = [texts_of(row) for row in Reader("the table").rows(turn.before)]
    after = [texts_of(row) for row in Reader("the table after").rows(turn.after or turn.before)]
    rack = [MARK_TEXTS[code] for code in Reader("the rack").codes(turn.rack)]
    box = {}
    for tile in TILES:
        with suppress(rk.RummikubError):
            box.setdefault(tile.color, []).extend(map(str, rk.Rack.parse([tile], rules=rules)))
    lines = [line for color in (*rk.Color, None) if (line := box.get(color))]
    return {"before": before, "after": after, "rack": rack, "box": lines}


def tiles():
    """Give the name and the picture of every tile that any box can have."""
    return {
        str(piece.tile): {
            "name": JOKER_NAMES[piece.tile._code] if piece.tile.is_joker else f"{piece.tile.color} {piece.tile.number}",
            "picture": _draw_tile(piece, 0, 0),
        }
        for piece in _loose_pieces(TILES)
    }


def find_play(address, tile=None):
    """Give the best play, which lays `tile` if one is named, as steps from the table before the turn."""
    _, rules, turn = read_address(address)
    table = rk.Table.parse(turn.before, rules=rules)
    best = rk.solve(table, turn.rack, melded=turn.melded, rules=rules, must_play=tile or "", max_nodes=MAX_NODES)
    if not best:
        return explain(turn, rules, tile) or {"message": "The search reached its limit before it found a play."}
    lays = f"lays {counted(len(best.played), 'tile')}: {best.played}"
    if not best.optimal:
        message = f"This play {lays}. The search reached its limit, so there may be a better one."
    else:
        message = f"The best play{f' with {tile}' if tile else ''} {lays}."
    steps = rk.steps(table, best.table, rules=rules)
    return {
        "message": message,
        "steps": [{"words": str(step), "picture": write_svg(scene_of(step), notes=False)} for step in steps],
        "after": " | ".join(" ".join(row) for row in steps[-1].rows if row),
    }


def why_not(address, tile=None):
    """Say why no play lays `tile`, or anything. If a play does, give that play."""
    _, rules, turn = read_address(address)
    return explain(turn, rules, tile) or find_play(address, tile)


def explain(turn, rules, tile):
    why = rk.why_not(turn.before, turn.rack, melded=turn.melded, tile=tile, rules=rules, max_nodes=MAX_NODES)
    if why is None:
        return None
    return {"message": why.message, "after": why.attempt and str(why.attempt)}
