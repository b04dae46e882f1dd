"""A whole save: the header, and the fields of the one type that it holds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from types import UnionType
from typing import Any, NamedTuple, get_args

from .._game.match import Match
from .._game.moves import Move
from .._game.record import Record
from .._game.state import GameState
from .._game.views import SpectatorView, View
from .._guards import show_number, wrong_type
from .._rules import Ruleset
from .._table import Table
from .._validation.verdict import Verdict
from .._violations import listed
from .house_rules import Classes, require_classes
from .json_text import parse_json, write_json
from .moves import MoveReader, write_move
from .node import Node
from .results import MATCH_FIELDS, read_match, write_match
from .rulesets import read_ruleset, write_ruleset
from .states import RECORD_FIELDS, STATE_FIELDS, read_record, read_state, write_record, write_state
from .tally import require_few_tiles
from .tiles import read_table, write_table
from .verdicts import VERDICT_FIELDS, read_verdict, write_verdict
from .views import SPECTATOR_FIELDS, VIEW_FIELDS, read_view, write_view

FORMAT = "rummikub-core"
VERSION = 1


class _Codec(NamedTuple):
    classes: tuple[type, ...]
    fields: tuple[str, ...]
    write: Callable[[Any], dict[str, Any]]
    read: Callable[[Mapping[str, Node], Classes], Any]


_CODECS = {
    "ruleset": _Codec(
        (Ruleset,),
        ("rules",),
        lambda rules: {"rules": write_ruleset(rules)},
        lambda fields, classes: read_ruleset(fields["rules"], classes),
    ),
    "table": _Codec(
        (Table,), ("table",), lambda table: {"table": write_table(table)}, lambda fields, _: read_table(fields["table"])
    ),
    "move": _Codec(
        get_args(Move),
        ("move",),
        lambda move: {"move": write_move(move)},
        lambda fields, _: MoveReader().move(fields["move"]),
    ),
    "verdict": _Codec((Verdict,), VERDICT_FIELDS, write_verdict, lambda fields, _: read_verdict(fields)),
    "view": _Codec((View,), VIEW_FIELDS, write_view, read_view),
    "spectator_view": _Codec((SpectatorView,), SPECTATOR_FIELDS, write_view, read_view),
    "state": _Codec(
        (GameState,), STATE_FIELDS, write_state, lambda fields, classes: read_state(fields, classes, MoveReader())
    ),
    "record": _Codec((Record,), RECORD_FIELDS, write_record, read_record),
    "match": _Codec((Match,), MATCH_FIELDS, write_match, read_match),
}
_TYPE_OF = {kind: name for name, codec in _CODECS.items() for kind in codec.classes}
_SAVEABLE = "a Ruleset, Table, Move, Verdict, View, SpectatorView, GameState, Record or Match"


def write_document(value: object) -> str:
    """Write a save."""
    name = _TYPE_OF.get(type(value))  # a subclass would not come back equal
    if name is None:
        raise wrong_type("The value to save", _SAVEABLE, value)
    require_few_tiles(value)
    return write_json({"format": FORMAT, "version": VERSION, "type": name, **_CODECS[name].write(value)})


def read_document(save: str | bytes, kind: object, house_rules: Iterable[object]) -> Any:
    """Read a save of an expected kind."""
    kinds = get_args(kind) if isinstance(kind, UnionType) else (kind,)
    if not all(isinstance(each, type) and each in _TYPE_OF for each in kinds):
        raise wrong_type("kind", f"the class of {_SAVEABLE}", kind)
    classes = require_classes(house_rules)

    root = parse_json(save)
    _check_header(root)
    tag = root.tag("type")
    name = tag.choice({name: name for name in _CODECS}, "type of save")
    wanted = list(dict.fromkeys(_TYPE_OF[each] for each in kinds))
    tag.require(name in wanted, f"this is the save of a {name}, not of a {listed(wanted, 'or')}")
    codec = _CODECS[name]
    value = codec.read(root.fields(("format", "version", "type", *codec.fields)), classes)
    expected = listed([each.__name__ for each in kinds], "or")
    root.require(isinstance(value, kinds), f"this is the save of a {type(value).__name__}, not of a {expected}")
    return value


def _check_header(root: Node) -> None:
    """Look at the format and the version before all else, since a newer save may have fields that we do not know."""
    label = root.peek("format")
    is_ours = label is not None and isinstance(label.value, str) and label.value.strip().lower() == FORMAT
    root.require(is_ours, f'this is not a save of ours, which has "format": "{FORMAT}"')
    version = root.tag("version")
    number = version.whole()
    version.require(
        number <= VERSION,
        f"the save's version is {show_number(number)}, and this release reads up to {VERSION}. Upgrade rummikub-core",
    )
    version.require(number >= 1, "versions start at 1")
