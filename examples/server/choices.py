"""What a new game can be: the bots' levels, and a line about each edition."""

import attrs

import rummikub_core as rk
from rummikub_core import bots

LEVELS = ["beginner", "casual", "greedy", "skilled"]  # `expert` is not offered: it hoards, and is dull to play against
BOTS: dict[str, bots.Bot] = {level: getattr(bots, level) for level in [*LEVELS, "expert"]}

ABOUT = {
    "standard": "The common rules: open with 30 points, and free a joker with a tile from your rack.",
    "standard-40": "The common rules, but you need 40 points to open.",
    "free-jokers": "Jokers may move anywhere on the table, as in most Rummikub programs.",
    "lemada-2019": "The box sold today: free a joker any way you like, and use it in a new set.",
    "xp": "Today's rules with 160 tiles, for up to six players.",
    "pressman-2009": "Two minutes a turn, and a freed joker needs two tiles from your rack.",
    "goliath-1994": "A freed joker may go into any set.",
    "sabra": "You may use the table in your first turn, and a joker locks its set.",
    "twist": "Today's rules with three more kinds of joker: double, colour change and mirror.",
    "nz-2024": "A championship's rules: 40 seconds a turn, and heavy penalties.",
}


def edition_of(rules: rk.Ruleset) -> str:
    """Name the nearest edition. A stored game keeps its rules, even if a later release corrects that edition."""
    fields = [field.name for field in attrs.fields(rk.Ruleset) if field.init]
    return max(rk.EDITIONS, key=lambda name: sum(getattr(rules, f) == getattr(rk.edition(name), f) for f in fields))
