"""The errors that the library raises."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._violations import Violation


class RummikubError(ValueError):
    """Input that the library cannot accept. Every error of ours derives from this one."""


class WrongTypeError(RummikubError, TypeError):
    """A value of the wrong Python type.

    It is both kinds of error, so that a host that passes on a client's decoded JSON needs one ``except``.
    """


class NotationError(RummikubError):
    """Text that does not name tiles of this box. The message quotes the offending part."""


class InvalidSetError(RummikubError):
    """Tiles that had to be a run or a group, and are not."""


class SaveError(RummikubError):
    """A value that cannot be saved, or a save that cannot be loaded. The message names the place."""


class SearchLimitError(RummikubError):
    """A search used up its budget, such as the solver's ``max_nodes``, on a question with no partial answer."""


class IllegalMoveError(RummikubError):
    """A move that the rules refuse. The state that refused it is unchanged."""

    violations: tuple[Violation, ...]
    """Every reason for the refusal."""

    def __init__(self, message: str, violations: tuple[Violation, ...] = ()) -> None:
        super().__init__(message)
        self.violations = violations
