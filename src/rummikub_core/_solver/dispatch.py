"""Which search answers a position under the built-in rules."""

from __future__ import annotations

from .._tiles.counts import special_jokers_in
from .budget import Budget
from .optimizer import Optimizer
from .position import Position
from .twist.optimizer import TwistOptimizer
from .weights import Weights

AnyOptimizer = Optimizer | TwistOptimizer


def optimizer_for(position: Position, weights: Weights, budget: Budget) -> AnyOptimizer:
    """Give the ordinary optimizer, unless the mover has one of Twist's special jokers within reach."""
    if special_jokers_in(position.rack) or (special_jokers_in(position.table._counts) and not position.table_is_closed):
        return TwistOptimizer(position, weights, budget)
    return Optimizer(position, weights, budget)
