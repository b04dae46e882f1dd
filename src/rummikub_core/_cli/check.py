"""The commands that settle an argument, ``check`` and ``score``. Each names the editions that say otherwise."""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence

import rummikub_core as rk

from .._base.errors import RummikubError
from .._base.wording import counted, listed
from .._notation.reader import Reader, texts_of
from .._rules.box import box_of
from .._validation.opinions import Judge, Opinion, compare, turn_judge
from . import options, status
from .terminal import say
from .wording import reason_lines, rules_name, show_set, show_tiles, table_lines

_KINDS = {"run": "A run", "group": "A group"}
_NO_TILES = "-"  # for the shells that drop an empty argument


def configure_check(parser: argparse.ArgumentParser) -> None:
    """Set up ``rummikub check``."""
    parser.description = (
        "Say whether a row is a set, or judge a turn. The exit status is 0 for yes, 1 for no, and 2 for bad input."
    )
    parser.set_defaults(run=_check)
    parser.add_argument("row", metavar="ROW", nargs="*", help="tiles that lie side by side, as in: r4 j r6")
    options.add_table(parser, "--before", "the table before the turn")
    parser.add_argument("--after", metavar="TEXT", help="the whole table after the turn")
    options.add_mover(parser, required=False)
    options.add_rules(parser)
    options.add_colors(parser)
    options.add_json(parser)


def _check(args: argparse.Namespace) -> int:
    rules, colors = options.chosen_rules(args), options.chosen_colors(args)
    if not args.row:
        if args.after is None or args.rack is None:
            raise RummikubError("Give one row, as in: check r4 j r6. For a turn, give --after and --rack")
        return _check_turn(args, rules, colors)
    if args.before or args.first_meld or args.after is not None or args.rack is not None:
        raise RummikubError('Give either one row or a turn. Put quotes around several tiles, as in --rack "r8 r9"')
    if len(args.row) > 1 and any(len(word.split()) > 1 for word in args.row):
        raise RummikubError("Give one row at a time")
    return _check_row(" ".join(args.row), rules, colors, as_json=args.json)


def _check_turn(args: argparse.Namespace, rules: rk.Ruleset, colors: dict[str, str] | None) -> int:
    # The text is read once, so that every edition judges the same tiles.
    box, melded = box_of(rules), not args.first_meld
    before = [texts_of(row) for row in Reader("the table before", box, colors).sets(args.before)]
    after = [texts_of(row) for row in Reader("the table after", box, colors, any_tile=True).rows(args.after)]
    rack = rk.Rack.parse(args.rack, rules=rules, colors=colors)
    verdict = rk.check_turn(before, after, rack, melded=melded, rules=rules)
    if args.json:
        say(rk.dumps(verdict).rstrip())
    else:
        if verdict.table is None:
            say(f"Illegal under {rules_name(rules)}:", *reason_lines(Opinion.of(verdict.violations).reasons))
        else:
            played = f"{counted(len(verdict.played), 'tile')}: {show_tiles(verdict.played)}"
            say(f"Legal under {rules_name(rules)}. It plays {played}", *table_lines(verdict.table))
        say(*_other_editions(turn_judge(before, after, rack, melded, rules), rules))
    return status.YES if verdict else status.NO


def _check_row(text: str, rules: rk.Ruleset, colors: dict[str, str] | None, *, as_json: bool) -> int:
    row = texts_of(Reader("the row", box_of(rules), colors).row(text))

    def judge(edition: rk.Ruleset) -> Opinion:
        try:
            return Opinion(_worth(rk.Set.parse(row, rules=edition)))
        except rk.NotationError:
            return Opinion.impossible("The box lacks these tiles")
        except rk.InvalidSetError as error:
            return Opinion("Not a set", ((str(error), str(error.cause or "")),))

    try:
        found = rk.Set.parse(row, rules=rules)
    except rk.InvalidSetError as error:
        answer: dict[str, object] = {"valid": False, "cause": error.cause, "message": str(error)}
        lines = [f"Not a set under {rules_name(rules)}:", *reason_lines(judge(rules).reasons)]
    else:
        answer = {"valid": True, "set": str(found), "kind": found.kind, "value": found.value}
        lines = [f"{_worth(found)} under {rules_name(rules)}: {show_set(found)}"]
    say(*([json.dumps(answer)] if as_json else [*lines, *_other_editions(judge, rules)]))
    return status.YES if answer["valid"] else status.NO


def _worth(each: rk.Set) -> str:
    return f"{_KINDS.get(each.kind, 'A set')} worth {each.value}"


def configure_score(parser: argparse.ArgumentParser) -> None:
    """Set up ``rummikub score``."""
    parser.description = "Score a round from the racks at its end. Seats are counted from 0, in the order of the racks."
    parser.set_defaults(run=_score)
    racks = f'what each player has left, as in "r5 j", or {_NO_TILES} for the one who went out'
    parser.add_argument("racks", metavar="RACK", nargs="+", help=racks)
    for flag, meaning in ("--unmelded", "never made the initial meld"), ("--resigned", "left the round"):
        seat = f"a seat that {meaning}; repeat it for several"
        parser.add_argument(flag, metavar="SEAT", type=options.whole_number(), action="append", default=[], help=seat)
    options.add_rules(parser)
    options.add_colors(parser)
    options.add_json(parser)


def _score(args: argparse.Namespace) -> int:
    rules, colors = options.chosen_rules(args), options.chosen_colors(args)
    racks = [rk.Rack.parse("" if text == _NO_TILES else text, rules=rules, colors=colors) for text in args.racks]
    seats = range(len(racks))
    if not all(seat in seats for seat in args.unmelded + args.resigned):
        raise RummikubError(f"The seats of these racks are {listed(seats)}")
    melded = [seat not in args.unmelded for seat in seats]

    def scores_by(edition: rk.Ruleset) -> tuple[int, ...]:
        return rk.score_round(racks, rules=edition, resigned=set(args.resigned), melded=melded)

    def judge(edition: rk.Ruleset) -> Opinion:
        try:
            return Opinion(", ".join(f"{score:+}" for score in scores_by(edition)))
        except RummikubError:
            return Opinion.impossible("The box lacks these tiles, or is for fewer players")

    scores = scores_by(rules)
    if args.json:
        say(json.dumps({"scores": scores}))
        return status.YES
    is_blocked = all(racks) and len(racks) - len(set(args.resigned)) > 1
    say(f"Scores {'of a blocked round ' * is_blocked}under {rules_name(rules)}:")
    say(*(f"  Seat {seat} {scores[seat]:+5}  {show_tiles(racks[seat]) or '(went out)'}" for seat in seats))
    say(*_other_editions(judge, rules))
    return status.YES


def _other_editions(judge: Judge, rules: rk.Ruleset) -> Sequence[str]:
    """List each answer that differs from the one under `rules`, with the editions that give it."""
    _, *others = compare(judge, {"": rules, **rk.EDITIONS}).items()
    lines = ["Other editions say otherwise."] if others else ["Every edition agrees."]
    for opinion, names in others:
        lines += [f"{opinion.word} in {listed(names)}{':' if opinion.reasons else '.'}", *reason_lines(opinion.reasons)]
    return lines
