"""Judge a few turns, with reasons, and then play a round."""

import rummikub_core as rk
from rummikub_core import bots

TURNS = [
    # what the player tries, table before, rack, table after, melded, edition
    ("Split a run", "r4 r5 r6 r7 r8", "r6 k1", "r4 r5 r6 | r6 r7 r8", True, "standard"),
    ("Leave a gap", "b1 b2 b3", "r4 r5 r7", "b1 b2 b3 | r4 r5 r7", True, "standard"),
    ("Open with too little", "", "r7 b7 k7 o2", "r7 b7 k7", False, "standard"),
    ("Replace a joker and use it", "r4 j r6", "r5 b9 k9", "r4 r5 r6 | b9 k9 j", True, "standard"),
    ("Take a joker off the end of a run", "r4 r5 r6 j", "b9 k9", "r4 r5 r6 | b9 k9 j", True, "standard"),
    ("The same in another edition", "r4 r5 r6 j", "b9 k9", "r4 r5 r6 | b9 k9 j", True, "lemada-2019"),
    ("Add to one side of a mirror", "o2 o3 jm o3 o2", "o1 k9", "o1 o2 o3 jm o3 o2", True, "twist"),
]


def judge_turns():
    for title, before, rack, after, melded, edition in TURNS:
        verdict = rk.check_turn(before=before, after=after, rack=rack, melded=melded, rules=rk.edition(edition))
        print(f"{title} ({edition})\n  before   {before or '(empty)'}\n  rack     {rack}\n  after    {after}")
        if verdict.legal:
            print(f"  legal    plays {verdict.played}")
        for violation in verdict.violations:
            print(f"  illegal  {violation.message} [{violation.code}]")
        print()


def play_round():
    print("A round between three bots")
    state = rk.GameState.deal(players=3, seed=7)
    while not state.is_over:
        state = state.apply(bots.greedy(state.view(state.current)))
        event = state.log[-1]
        if event.played:
            print(f"  move {len(state.log):2}  seat {event.seat} plays {event.played}")
    print(f"  table    {state.table}")
    for seat, score in enumerate(state.result.scores):
        ending = "wins" if seat in state.result.winners else f"is left with {state.racks[seat]}"
        print(f"  seat {seat}   {score:+4}  {ending}")


if __name__ == "__main__":
    judge_turns()
    play_round()
