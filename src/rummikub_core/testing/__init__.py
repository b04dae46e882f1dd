"""Hypothesis strategies for your tests, and a conformance check for your rules. It needs the ``testing`` extra."""

try:
    import hypothesis as _hypothesis  # noqa: F401
except ImportError as error:
    raise ImportError(
        "rummikub_core.testing needs Hypothesis. Install the 'testing' extra: pip install 'rummikub-core[testing]'"
    ) from error

from ._conformance import check_ruleset
from ._strategies import rulesets, sets, states, tables, tiles

__all__ = ["check_ruleset", "rulesets", "sets", "states", "tables", "tiles"]
