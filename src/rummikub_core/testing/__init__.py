"""Hypothesis strategies for your tests, and a conformance check for your rules. It needs the ``testing`` extra."""

try:
    import hypothesis as _hypothesis  # noqa: F401
except ImportError as error:
    raise ImportError(
        "rummikub_core.testing needs Hypothesis. Install the 'testing' extra: pip install 'rummikub-core[testing]'"
    ) from error

from ._conformance import check_ruleset
from ._from_type import register as _register
from ._strategies import rulesets, sets, states, tables, tiles

__all__ = ["check_ruleset", "rulesets", "sets", "states", "tables", "tiles"]

# The package's entry point has Hypothesis import this module, so `from_type` works without an import of it.
_register()
