"""The limit on a search's work, which is counted the same on every machine and in both builds."""

from __future__ import annotations

from typing import Final

from . import pause

NEVER: Final = 1 << 256
"""The cost of the impossible."""

_STEPS_IN_A_NODE: Final = 16
_MOST_NODES: Final = 1 << 58  # centuries of work, and the steps still fit in 64 bits
_STEPS_BETWEEN_PAUSES: Final = 4096


class OutOfNodesError(Exception):
    """The budget is used up."""


class Budget:
    """Work left. A node is a state searched, or 16 steps tried from states."""

    __slots__ = ("_until_pause", "steps")

    def __init__(self, nodes: int) -> None:
        self._until_pause = _STEPS_BETWEEN_PAUSES
        self.refill(nodes)

    def count(self, nodes: int, steps: int) -> None:
        """Count work. It is for the caller to stop once `self.steps` is below zero."""
        steps += nodes * _STEPS_IN_A_NODE
        self.steps -= steps
        self._until_pause -= steps
        if self._until_pause < 0:
            self._until_pause = _STEPS_BETWEEN_PAUSES
            pause()

    def spend(self, nodes: int = 1) -> None:
        """Count work, and raise if there was not enough left for it."""
        self.count(nodes, 0)
        if self.steps < 0:
            raise OutOfNodesError

    def spend_steps(self, steps: int) -> None:
        """Do the same for some steps."""
        self.count(0, steps)
        if self.steps < 0:
            raise OutOfNodesError

    def refill(self, nodes: int) -> None:
        """Start again with this many nodes."""
        self.steps: int = min(nodes, _MOST_NODES) * _STEPS_IN_A_NODE

    def share(self, parts: int) -> Budget:
        """Set aside one of this many equal parts."""
        part = Budget(0)
        part.steps = self.steps // parts
        self.steps -= part.steps
        return part

    def take_back(self, part: Budget) -> None:
        """Take back what is left of a share."""
        self.steps += part.steps
