"""The editions that a project asks about an example."""

from __future__ import annotations

import pickle

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from .._base.errors import RummikubError
from .._base.guards import MAX_NUMBER, quote, require_choice, require_items, require_type
from .._rules.editions import EDITIONS
from .._rules.ruleset import Ruleset


def find_edition(name: str, config: Config) -> tuple[str, Ruleset]:
    """Look up a preset or one of the project's own rulesets, and give its proper name too."""
    rulesets = {**EDITIONS, **config.rummikub_rulesets}
    return require_choice(name, {known: (known, rules) for known, rules in rulesets.items()}, "edition")


def compared_editions(config: Config) -> dict[str, Ruleset]:
    """Give the editions that judge every turn. The first is the default."""
    names = require_items(config.rummikub_editions, "rummikub_editions", MAX_NUMBER)
    if not names:
        raise RummikubError("rummikub_editions must name at least one edition")
    return dict(find_edition(name, config) for name in names)


def check_settings(app: Sphinx, config: Config) -> None:
    """Refuse bad settings once, before any page is read."""
    try:
        for name, rules in require_type(config.rummikub_rulesets, dict, "rummikub_rulesets").items():
            what = f"{quote(require_type(name, str, 'A name in rummikub_rulesets'))} in rummikub_rulesets"
            _require_picklable(require_type(rules, Ruleset, what), what)
        compared_editions(config)
    except RummikubError as error:
        raise ConfigError(f"rummikub_core.sphinx: {error}") from None


def _require_picklable(rules: Ruleset, what: str) -> None:
    try:
        pickle.dumps(rules)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise RummikubError(
            f"{what} cannot be pickled, which Sphinx needs: define its house rules in a module that conf.py imports"
        ) from None
