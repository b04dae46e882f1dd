"""`dumps` and `loads`. A save is a header, and the fields of the one type that it holds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from types import UnionType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar, get_args, overload

from .._base.guards import show_number, wrong_type
from .._base.wording import listed
from .._board.board import Board
from .._changes.steps import Step
from .._game.moves import Event, Move
from .._game.record import Record
from .._game.scoring import Match, RoundResult
from .._game.state import GameState
from .._game.views import SpectatorView, View
from .._rules.house_rules import AnyHouseRule
from .._rules.ruleset import Ruleset
from .._rules.violations import Violation
from .._table.solution import Solution
from .._table.table import Table
from .._validation.verdict import Verdict
from . import boards, records, rounds, values
from .house_rules import require_classes
from .json_text import parse_json, write_json
from .node import Node
from .rulesets import read_ruleset, write_ruleset
from .values import Fields, Loading, require_few_tiles

if TYPE_CHECKING:
    from typing_extensions import TypeForm

Save: TypeAlias = str | bytes | Mapping[str, Any]
Saveable: TypeAlias = (
    Ruleset
    | Table
    | Move
    | Verdict
    | Violation
    | Solution
    | View
    | SpectatorView
    | GameState
    | Event
    | RoundResult
    | Record
    | Match
    | Step
    | Board
)
S = TypeVar("S", bound=Saveable)

FORMAT = "rummikub-core"
VERSION = 2


class _Codec(NamedTuple):
    classes: tuple[type, ...]
    fields: tuple[str, ...]
    write: Callable[[Any], dict[str, Any]]
    read: Callable[[Fields, Loading], Any]
    optional: tuple[str, ...] = ()


_CODECS = {
    "ruleset": _Codec(
        (Ruleset,),
        ("rules",),
        lambda rules: {"rules": write_ruleset(rules)},
        lambda fields, loading: read_ruleset(fields["rules"], loading.classes),
    ),
    "table": _Codec(
        (Table,),
        ("table",),
        lambda table: {"table": values.write_table(table)},
        lambda fields, _: values.read_table(fields["table"]),
    ),
    "move": _Codec(
        get_args(Move),
        ("move",),
        lambda move: {"move": values.write_move(move)},
        lambda fields, loading: loading.counted(fields["move"], values.read_move(fields["move"], loading)),
    ),
    "verdict": _Codec((Verdict,), values.VERDICT_FIELDS, values.write_verdict, values.read_verdict),
    "violation": _Codec(
        (Violation,),
        values.VIOLATION_FIELDS,
        values.write_violation,
        lambda fields, loading: loading.counted(fields["code"], values.read_violation(fields)),
        tuple(values.VIOLATION_FACTS),
    ),
    "view": _Codec((View,), rounds.VIEW_FIELDS, rounds.write_view, rounds.read_view, rounds.OPTIONAL_ROUND_FIELDS),
    "spectator_view": _Codec(
        (SpectatorView,), rounds.SPECTATOR_FIELDS, rounds.write_view, rounds.read_view, rounds.OPTIONAL_ROUND_FIELDS
    ),
    "state": _Codec(
        (GameState,), rounds.STATE_FIELDS, rounds.write_state, rounds.read_state, rounds.OPTIONAL_ROUND_FIELDS
    ),
    "record": _Codec((Record,), records.RECORD_FIELDS, records.write_record, records.read_record),
    "match": _Codec((Match,), rounds.MATCH_FIELDS, rounds.write_match, rounds.read_match, rounds.OPTIONAL_MATCH_FIELDS),
    "event": _Codec(
        (Event,),
        values.EVENT_FIELDS,
        values.write_event,
        lambda fields, loading: loading.counted(fields["move"], values.read_event(fields, loading)),
    ),
    "result": _Codec(
        (RoundResult,), values.RESULT_FIELDS, values.write_result, lambda fields, _: values.read_result(fields)
    ),
    "solution": _Codec(
        (Solution,), values.SOLUTION_FIELDS, values.write_solution, lambda fields, _: values.read_solution(fields)
    ),
    "step": _Codec((Step,), values.STEP_FIELDS, values.write_step, lambda fields, _: values.read_step(fields)),
    "board": _Codec((Board,), boards.BOARD_FIELDS, boards.write_board, boards.read_board),
}
TYPE_OF = {kind: name for name, codec in _CODECS.items() for kind in codec.classes}
_SAVEABLE = "a " + listed([kind.__name__ for kind in TYPE_OF], "or")


def dumps(value: Saveable) -> str:
    """Save a state, a view, a move, a record, a ruleset or another of our values as JSON text.

    The text is ASCII, and the same for the same value. The save of a state or a record holds every hidden tile: send a
    player only the save of their view.

    Raises:
        SaveError: The value would not load back equal: it is past a limit, its rules are of a subclass of Ruleset, or a
            house rule's fields do not fit JSON.

    >>> print(rk.dumps(rk.Draw()))
    {
      "format": "rummikub-core",
      "version": 2,
      "type": "move",
      "move": {
        "type": "draw"
      }
    }
    """
    name = TYPE_OF.get(type(value))  # a subclass would not come back equal
    if name is None:
        raise wrong_type("The value to save", _SAVEABLE, value)
    require_few_tiles(value)
    return write_json({"format": FORMAT, "version": VERSION, "type": name, **_CODECS[name].write(value)})


@overload
def loads(text: Save, kind: type[S], *, house_rules: Iterable[type[AnyHouseRule]] = ()) -> S: ...
@overload
def loads(text: Save, kind: TypeForm[S], *, house_rules: Iterable[type[AnyHouseRule]] = ()) -> S: ...
@overload
def loads(text: Save, kind: UnionType, *, house_rules: Iterable[type[AnyHouseRule]] = ()) -> Any: ...
def loads(text: Save, kind: Any, *, house_rules: Iterable[type[AnyHouseRule]] = ()) -> Any:
    """Load and check a save. It may come from a stranger: nothing that it names is imported or run.

    Args:
        text: What :func:`dumps` wrote, as text, as a file's bytes, or as the dict that a JSON parser made of it.
        kind: The class to expect, or a union of classes such as ``Move`` or ``Record | GameState``.
        house_rules: The classes of the house rules that the save may use.

    Raises:
        SaveError: The save is damaged, too large, of another kind or of a newer version. The message names the place.

    >>> rk.loads(rk.dumps(rk.Play("r4-6")), rk.Move)
    Play('r4 r5 r6')
    """
    kinds = get_args(kind) if isinstance(kind, UnionType) else (kind,)
    if not all(isinstance(each, type) and each in TYPE_OF for each in kinds):
        raise wrong_type("kind", f"the class of {_SAVEABLE}", kind)
    classes = require_classes(house_rules)

    root = parse_json(text)
    loading = Loading(_version_of(root), classes)
    tag = root.tag("type")
    name = tag.choice({name: name for name in _CODECS}, "type of save")
    wanted = list(dict.fromkeys(TYPE_OF[each] for each in kinds))
    tag.require(name in wanted, _mismatch(name, wanted))
    codec = _CODECS[name]
    value = codec.read(root.fields(("format", "version", "type", *codec.fields), codec.optional), loading)
    root.require(isinstance(value, kinds), _mismatch(type(value).__name__, [each.__name__ for each in kinds]))
    return value


def _mismatch(found: str, wanted: list[str]) -> str:
    found, expected = [f"{'an' if name[0] in 'eE' else 'a'} {name}" for name in (found, listed(wanted, "or"))]
    return f"this is the save of {found}, not of {expected}"


def _version_of(root: Node) -> int:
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
    return number
