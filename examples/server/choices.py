"""What a new game can be: the bots' levels, and a line about each edition."""

from rummikub_core import bots

LEVELS: dict[str, bots.Bot] = {
    "beginner": bots.beginner,
    "casual": bots.casual,
    "greedy": bots.greedy,
    "expert": bots.expert,
}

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
