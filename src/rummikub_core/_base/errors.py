"""The errors that the library raises."""

from __future__ import annotations

import rummikub_core  # only for annotations, since those names come from higher layers


class RummikubError(ValueError):
    """Input that the library cannot accept. Every error of ours derives from this one."""


class WrongTypeError(RummikubError, TypeError):
    """A value of the wrong Python type.

    It is both kinds of error, so that a host that passes on a client's decoded JSON needs one ``except``.
    """


class NotationError(RummikubError):
    """Text that does not name tiles of this box. The message quotes the offending part."""

    text: str
    """The offending part, whole and as it was typed."""

    def __init__(self, message: str, text: str = "") -> None:
        super().__init__(message)
        self.text = text


class InvalidSetError(RummikubError):
    """Tiles that had to be a set, and are not."""

    cause: rummikub_core.SetFault | None
    """What is wrong with them. It is ``None`` for bad notation, where the error is a NotationError too."""
    row: int | None
    """The row of the table, counted from 0, or ``None`` for a set on its own."""
    missing: tuple[rummikub_core.Tile, ...]
    """The holes of a run, all of which are needed."""

    def __init__(
        self,
        message: str = "",
        cause: rummikub_core.SetFault | None = None,
        row: int | None = None,
        missing: tuple[rummikub_core.Tile, ...] = (),
    ) -> None:
        super().__init__(message)
        self.cause, self.row, self.missing = cause, row, missing


class UnreadableSetError(NotationError, InvalidSetError):
    """Bad notation where a set had to be. It is both kinds of error, so that either ``except`` catches it."""


class SaveError(RummikubError):
    """A value that cannot be saved, or a save that cannot be loaded. The message names the place."""


class SearchLimitError(RummikubError):
    """A search used up its budget, such as the solver's ``max_nodes``, on a question with no partial answer."""


class IllegalMoveError(RummikubError):
    """A move that the rules refuse. The state that refused it is unchanged."""

    violations: tuple[rummikub_core.Violation, ...]
    """Every reason for the refusal."""

    def __init__(self, message: str, violations: tuple[rummikub_core.Violation, ...] = ()) -> None:
        super().__init__(message)
        self.violations = violations
