"""``rummikub editions``."""

from __future__ import annotations

import argparse
import json

from .._editions import EDITIONS, edition
from .._rules import Ruleset
from .._saves.rulesets import SETTINGS
from . import status
from .terminal import say

SUMMARY = "list the editions, or print one in full"
DESCRIPTION = "List how each edition differs from the standard one, or print one in full as a file for --rules."


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's argument."""
    parser.add_argument("name", metavar="NAME", nargs="?", help="the edition to print in full")


def run(args: argparse.Namespace) -> int:
    """Print the list, or one edition."""
    if args.name is not None:
        rules = edition(args.name)
        name = next(name for name, preset in EDITIONS.items() if preset is rules)
        say(f'edition = "{name}"', *settings(rules))
        return status.YES
    width = max(map(len, EDITIONS))
    for name, rules in EDITIONS.items():
        for index, line in enumerate(differences(rules) or ["the default; each of the others differs as listed"]):
            say(f"{'' if index else name:{width}}  {line}")
    return status.YES


def settings(rules: Ruleset) -> list[str]:
    """Write each field as ``name = value``. For a preset, that is TOML."""
    return [f"{name} = {json.dumps(getattr(rules, name))}" for name in SETTINGS]


def differences(rules: Ruleset) -> list[str]:
    """Write the fields that are not as in the standard edition."""
    standard = settings(Ruleset())
    return [line for line in settings(rules) if line not in standard]


def rules_name(rules: Ruleset) -> str:
    """Name an edition, or else say what sets the rules apart."""
    name = next((name for name, preset in EDITIONS.items() if preset == rules), None)
    return f"{name} rules" if name else f"custom rules ({', '.join(differences(rules))})"
