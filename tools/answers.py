"""Print the solver's answers to fixed questions from many boxes. Both builds must print the same."""

from bisect import bisect_left
from functools import partial

import rummikub_core as rk
from tests.oracle.extra_sets import RoundTheCorner

MOST_NODES = 2048
TURNS = 24
BOXES = {
    **rk.EDITIONS,
    "smallest": rk.Ruleset(colors=3, highest=5, copies=4, rack_size=8, initial_meld=10),
    "widest": rk.Ruleset(colors=8, highest=26, copies=4, jokers=8, rack_size=30),
    "one copy": rk.Ruleset(colors=6, copies=1, jokers=0),
    "1 after 13": rk.Ruleset(one_after_highest=True),
    "many jokers": rk.Ruleset(jokers=6, jokers_per_set=1, opening_jokers=False, joker_both_colors=True),
    "round the corner": rk.Ruleset(house_rules=[RoundTheCorner()]),
    "no rearranging": rk.Ruleset(rearranging=False),
}
OPTIONS = [
    {},
    {"objective": "points"},
    {"max_broken": 1},
    {"objective": lambda tile: 10**18 - (tile.number or 0)},  # their sum does not fit in 64 bits
    {"tidy": False},
    {"objective": "thrifty"},
]


def proved(ask, max_nodes):
    try:
        return ask(max_nodes=max_nodes, tidy=False).optimal
    except rk.SearchLimitError:
        return False


def main():
    for seed, (name, rules) in enumerate(BOXES.items()):
        state = rk.GameState.deal(2, seed=seed, rules=rules)
        while not state.is_over and (turn := len(state.log)) < TURNS:
            view = state.view(state.current)
            ask = partial(view.solve, **OPTIONS[turn % len(OPTIONS)])
            nodes = bisect_left(range(MOST_NODES), True, lo=1, key=partial(proved, ask))  # the fewest that will do
            best = ask()
            print(f"{name}, turn {turn}: {nodes} nodes, {best.table}")
            state = state.apply(rk.Play(best.table) if best.played else view.draw_or_pass)


if __name__ == "__main__":
    main()
