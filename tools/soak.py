"""Thousands of rounds of random moves, legal and illegal, under every edition: `python -m tools.soak`.

Every other round also draws options, variants and house rules at random. A round depends only on the seed and its
number, so the totals are the same for any number of jobs, and a failure names the command that repeats it.
"""

import argparse
import os
import random
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import attrs

import rummikub_core as rk

THREADS = 8
MOST_MOVES = 2_000
"""Far more than a round can take: each move draws or lays a tile, or is one of a few passes in a row."""

OPTIONS = {
    "ordered_runs": [True],
    "jokers_per_set": [1, 2],
    "opening_jokers": [False],
    "rearranging": [False],
    "meld_then_play": [False, True],
    "forced_play": ["empty_pool", "always"],
    "pool_end": ["last_turn", "at_once"],
    "unmelded_penalty": [0, 100],
    "could_meld_penalty": [200],
    "draw_count": [2, 3],
    "redeal_pairs": [1, 3],
}
VARIANTS = ["one_after_highest", "double_jokers", "color_jokers", "mirror_jokers"]
STANDARD = rk.Ruleset()

Code = rk.ViolationCode


@attrs.frozen
class RoundTheCorner:
    name = "round-the-corner"

    def extra_sets(self, rules):
        for color in "rbok":
            for first in range(2, 14):
                for last in range(max(14, first + 2), first + 13):
                    yield [f"{color}{(number - 1) % 13 + 1}" for number in range(first, last + 1)]


@attrs.frozen
class OddOrEven:
    name = "odd-or-even"

    def extra_sets(self, rules):
        for color in "rbok":
            for first in range(1, 10):
                for last in range(first + 4, 14, 2):
                    yield [f"{color}{number}" for number in range(first, last + 1, 2)]


@attrs.frozen
class Handicap:
    name = "handicap"

    def turn_rules(self, view, seat, rules):
        return rules if seat else rules.replace(initial_meld=10, draw_count=1, timeout_penalty=2)


@attrs.frozen
class AllOpenFirst:
    name = "all-open-first"

    def turn_rules(self, view, seat, rules):
        return rules if all(view.melded) else rules.replace(rearranging=False, forced_play="always")


SET_RULES = [RoundTheCorner, OddOrEven]
TURN_RULES = [Handicap, AllOpenFirst]
HOUSE_RULES = SET_RULES + TURN_RULES


class SoakError(Exception):
    pass


def require(holds, claim):
    if not holds:
        raise SoakError(f"Expected that {claim}")


def every_tile(state):
    tiles = list(state.pool)
    for holder in (*state.table, *state.racks):
        tiles += holder
    return sorted(map(str, tiles))


def whole_box(rules):
    numbered = [f"{letter}{number}" for letter in "rbokgpwc"[: rules.colors] for number in range(1, rules.highest + 1)]
    jokers = ["j"] * rules.jokers + ["jd"] * rules.double_jokers + ["jc"] * rules.color_jokers
    return sorted(numbered * rules.copies + jokers + ["jm"] * rules.mirror_jokers)


def with_options(rules, rng):
    """Change some of the options, and perhaps add house rules, a 1 after the 13 or special jokers."""
    house_rules = [kind() for kind in TURN_RULES if rng.random() < 0.2]
    changes = {name: rng.choice(values) for name, values in OPTIONS.items() if rng.random() < 0.25}
    if rules.double_jokers or rng.random() < 0.1:
        changes |= {name: rng.randint(0, 2) for name in VARIANTS[1:]}
        changes |= {"joker_release": "free", "joker_locks_set": False, "joker_rack_tiles": 0}
    else:
        changes["one_after_highest"] = rng.random() < 0.3
        house_rules += [kind() for kind in SET_RULES if rng.random() < 0.1]
    return rules.replace(**changes, house_rules=house_rules)


def budget(rules):
    """Keep searches short with extra sets. Any legal play will do, and it can take long to prove one the best."""
    return {"max_nodes": 1_000} if any(type(rule) in SET_RULES for rule in rules.house_rules) else {}


def rules_of(state, seat):
    """The rules that a seat plays by, worked out apart from the engine."""
    rules = state.rules
    for rule in rules.house_rules:
        if type(rule) in TURN_RULES:
            rules = rule.turn_rules(state, seat, rules)
    return rules


def snapshot(state):
    """A state in plain values, which a change to any part of it cannot reach."""
    tiles = str(state.table), [*map(str, state.racks)], [*map(str, state.pool)]
    return tiles, [*state.melded], state.current, state.passes, sorted(state.resigned), len(state.log), state.is_over


def rows_of(table):
    return [list(each.texts) for each in table]


class Round:
    """One round, which checks the engine as it goes."""

    def __init__(self, seed, number):
        self.rng = random.Random(f"{seed}/{number}")
        self.edition = list(rk.EDITIONS)[number % len(rk.EDITIONS)]
        self.rules = rk.edition(self.edition)
        if number // len(rk.EDITIONS) % 2:
            self.rules = with_options(self.rules, self.rng)
        self.box = whole_box(self.rules)
        players = self.rng.randint(2, self.rules.max_players)
        self.state = rk.GameState.deal(players, seed=self.rng.getrandbits(64), rules=self.rules)
        self.eagerness = self.rng.choice([0.1, 0.2, 0.3, 0.6])  # keen players go out, and idle ones empty the pool
        self.totals = Counter(
            ("options", name) for name in [*OPTIONS, *VARIANTS] if getattr(self.rules, name) != getattr(STANDARD, name)
        )
        self.totals.update(("options", rule.name) for rule in self.rules.house_rules)
        self.had_last_turn = set()

    def states(self):
        """Play to the end, and yield the state before each turn."""
        start = self.state
        require(every_tile(start) == self.box, "the deal holds the whole box")
        for seat, rack in enumerate(start.racks):
            pairs = len({tile for tile in rack if not tile.is_joker and rack.count(tile) > 1})
            may_redeal = self.rules.redeal_pairs is not None and pairs >= self.rules.redeal_pairs
            require(start.view(seat).may_redeal == may_redeal, "enough pairs allow a new deal")
        while not self.state.is_over:
            require(len(self.state.log) < MOST_MOVES, "the round ends")
            yield self.state
            if self.rng.random() < 0.25:
                self.try_illegal_move()
            if self.rng.random() < 0.01:
                self.state = self.reloaded(self.state)
                self.reloaded(self.state.view(self.rng.choice([None, *range(self.state.players)])))
            self.take_turn()
        self.finish(start)

    def take_turn(self):
        state, luck = self.state, self.rng.random()
        if luck < 0.003:
            seat = self.rng.choice([seat for seat in range(state.players) if seat not in state.resigned])
            self.accept(state.apply(rk.Resign(seat), seat=seat))
        elif luck < 0.03:
            self.accept(state.apply(rk.Forfeit(touched=self.rng.random() < 0.5)))
        elif luck < 0.06:
            rows = self.rng.choice([self.jumbled_rows, self.loose_play, lambda: rows_of(state.table)])()
            self.accept(state.time_up(rows))
            played = isinstance(self.state.log[-1].move, rk.Play)
            require(played == state.view(state.current).check(rows).legal, "time plays exactly the legal tables")
        elif luck < 0.16:
            self.try_rows(self.rng.choice([self.jumbled_rows, self.loose_play])())
        elif self.rng.random() < self.eagerness and (best := self.solution()):
            self.accept(state.play(self.rng.choice([best.table, str(best.table), rows_of(best.table)])))
            require(self.state.log[-1].played == best.played, "a solution lays the tiles that it names")
        else:
            self.decline_to_play()

    def decline_to_play(self):
        """Draw or pass. Where that has to be refused, play."""
        state = self.state
        move = rk.Draw() if state.pool else rk.Pass()
        forced_play = rules_of(state, state.current).forced_play
        is_forced = forced_play == "always" or (forced_play == "empty_pool" and not state.pool)
        if is_forced and (best := self.any_play()):
            self.refuse(move, None, Code.MUST_PLAY)
            move = rk.Play(best.table)
        self.accept(state.apply(move))

    def any_play(self):
        """A play, unless `can_play` runs out of nodes: the rulebook says that the player then has none."""
        view = self.state.view(self.state.current)
        best = view.solve(tidy=False, **budget(self.rules))
        if not best.optimal:
            try:
                rk.can_play(view.table, view.rack, melded=view.melded[view.seat], rules=view.turn_rules)
            except rk.SearchLimitError:
                return None
        return best if best or best.optimal else view.solve(tidy=False)

    def solution(self):
        objective = self.rng.choices(["tiles", "points", lambda tile: -1], [8, 1, 1])[0]
        view = self.state.view(self.state.current)
        return view.solve(objective=objective, tidy=self.rng.random() < 0.1, **budget(self.rules))

    def loose_play(self):
        """The best play under looser rules, which is how the subtle refusals come about."""
        state = self.state
        jokers = {
            "joker_release": "free",
            "joker_locks_set": False,
            "joker_needs_new_set": False,
            "joker_rack_tiles": 0,
        }
        loose = self.rules.replace(**jokers, rearranging=True, jokers_per_set=None)
        rack = state.racks[state.current]
        return rk.solve(state.table, rack, melded=True, rules=loose, tidy=False, **budget(self.rules)).table

    def jumbled_rows(self):
        """The table with a few tiles moved, added from the rack or from nowhere, or dropped."""
        rng, rows = self.rng, [*rows_of(self.state.table), []]
        rack = str(self.state.racks[self.state.current]).split()
        for _ in range(rng.randint(1, 3)):
            source = rng.choice([rack, rack, rng.choice(rows), [rng.choice(self.box)]])
            target = rng.choice([*rows, []])
            if source:
                tile = source.pop(rng.randrange(len(source)))
                target.insert(rng.randint(0, len(target)), tile)
        return rows

    def try_rows(self, rows):
        """Play rows that may or may not be legal. The game has to agree with the verdict."""
        verdict = self.state.view(self.state.current).check(rows)
        if verdict.legal:
            self.accept(self.state.play(rows))
            require(self.state.table == verdict.table, "a play leaves the verdict's table")
        else:
            self.refuse(rk.Play(rows), None, *(violation.code for violation in verdict.violations))

    def try_illegal_move(self):
        """Make a move that is illegal by construction, so that the expected code does not come from the engine."""
        state, rng = self.state, self.rng
        rows, rack = rows_of(state.table), str(state.racks[state.current]).split()
        other = rng.choice([seat for seat in range(-1, state.players + 1) if seat != state.current])
        absent = rng.choice(sorted(set(self.box) - set(rack)) or [None])
        cases = [
            (rng.choice([rk.Draw(), rk.Pass(), rk.Forfeit(touched=True), rk.Play(rows)]), other, Code.NOT_YOUR_TURN),
            (rk.Resign(state.current), other, Code.NOT_YOUR_TURN),
            (rk.Pass(), None, Code.MUST_DRAW) if state.pool else (rk.Draw(), None, Code.POOL_EMPTY),
            (rows, None, Code.NOTHING_PLAYED),
            ([*rows, rack[:2]], None, Code.INVALID_SET),
            *[(rk.Resign(seat), seat, Code.NOT_YOUR_TURN) for seat in sorted(state.resigned)],
        ]
        if rows:
            cases.append((rng.sample(rows, len(rows) - 1), None, Code.TABLE_TILE_MISSING))
        if absent:
            cases.append(([*rows, [absent]], None, Code.INVALID_SET, Code.TILE_NOT_ON_RACK))
        move, seat, *codes = rng.choice(cases)
        self.refuse(rk.Play(move) if isinstance(move, list) else move, seat, *codes)

    def accept(self, after):
        before, event = self.state, after.log[-1]
        require(every_tile(after) == self.box, "every tile of the box is in exactly one place")
        require(len(after.log) == len(before.log) + 1, "a move adds one event to the log")
        racks = list(before.racks)
        racks[event.seat] = racks[event.seat] - event.played + before.pool[: event.drawn]
        require(after.racks == tuple(racks), "the racks change as the log says")
        require(after.pool == before.pool[event.drawn :], "tiles are drawn from the front of the pool")
        rules = rules_of(before, event.seat)
        draws = {
            rk.Draw(): rules.draw_count,
            rk.Forfeit(touched=False): rules.timeout_penalty,
            rk.Forfeit(touched=True): rules.manipulation_penalty,
        }
        require(event.drawn == min(draws.get(event.move, 0), len(before.pool)), "a seat draws what its rules say")
        if event.played:
            rack, melded = before.racks[event.seat], before.melded[event.seat]
            verdict = rk.check_turn(before.table, after.table, rack, melded=melded, rules=rules)
            require(verdict.table == after.table, "a play is legal by the rules of its seat")
        require(not after.view(event.seat).may_redeal, "nobody may ask for a new deal after a move")
        require(event.played or after.table == before.table, "only a play changes the table")
        require(self.rules.pool_end != "at_once" or after.pool or after.is_over, "an empty pool ends the round at once")
        if self.rules.pool_end == "last_turn" and not before.pool:
            require(event.seat not in self.had_last_turn or event.move == rk.Resign(event.seat), "one last turn is all")
            self.had_last_turn.add(event.seat)
            is_done = len(self.had_last_turn | after.resigned) == after.players
            is_won = not all(after.racks) or len(after.resigned) == after.players - 1
            require(after.is_over == (is_done or is_won), "the round ends when each player has had a last turn")
        self.totals["moves", type(event.move).__name__] += 1
        self.state = after

    def refuse(self, move, seat, *codes):
        before = snapshot(self.state)
        try:
            self.state.apply(move, seat=seat)
        except rk.IllegalMoveError as error:
            found = {violation.code for violation in error.violations}
        else:
            found = set()
        require(found == set(codes), f"{move} from seat {seat} is refused with {codes}, not {found}")
        require(snapshot(self.state) == before, "a refused move changes nothing")
        self.totals.update(("refusals", str(code)) for code in found)

    def reloaded(self, value):
        text = rk.dumps(value)
        loaded = rk.loads(text, type(value), house_rules=HOUSE_RULES)
        require(loaded == value and rk.dumps(loaded) == text, f"a {type(value).__name__} survives saving")
        self.totals["reloads", type(value).__name__] += 1
        return loaded

    def finish(self, start):
        end = self.state
        self.refuse(self.rng.choice([rk.Draw(), rk.Pass(), rk.Play(end.table), rk.Resign(0)]), None, Code.ROUND_OVER)
        require(sum(end.result.scores) == 0, "the scores sum to zero")
        if Handicap() not in self.rules.house_rules or self.rules.could_meld_penalty is None:
            scores = rk.score_round(end.racks, rules=self.rules, resigned=end.resigned, melded=end.melded)
            require(scores == end.result.scores, "score_round gives the same scores")
        require(end.result.winners and not end.resigned & set(end.result.winners), "a player who stayed wins")
        if self.rng.random() < 0.1:
            record = self.reloaded(rk.Record(start, [event.move for event in end.log]))
            require(record.final == self.reloaded(end), "the record replays to the same end")
        last_one = len(end.resigned) == end.players - 1
        self.totals["endings", "one player left" if last_one else "blocked" if all(end.racks) else "went out"] += 1
        self.totals.update(("sets", str(each.kind)) for each in end.table)
        self.totals["rounds", self.edition] += 1


def soak_round(seed, number):
    """Play one round, and return its totals."""
    try:
        game = Round(seed, number)
        for _ in game.states():
            pass
    except Exception as error:
        error.add_note(f"To repeat: python -m tools.soak --seed {seed} --first {number} --rounds 1")
        raise
    return game.totals


def soak(rounds, *, seed=0, first=0, jobs=1):
    """Play many rounds, and return their totals."""
    play, numbers = partial(soak_round, seed), range(first, first + rounds)
    if jobs == 1:
        return sum(map(play, numbers), Counter())
    with ProcessPoolExecutor(jobs) as pool:
        return sum(pool.map(play, numbers, chunksize=25), Counter())


def answers(state):
    """Check, solve, save and apply on one state."""
    view = state.view(state.current)
    best = view.solve(**budget(state.rules))
    verdicts = [view.check(rows) for rows in (best.table, [*rows_of(best.table)[1:], list(view.rack)[:3]])]
    after = state.play(best.table) if best else state.time_up()
    text = rk.dumps(after)
    loaded = rk.loads(text, rk.GameState, house_rules=HOUSE_RULES)
    return str(best.table), best.optimal, [rk.dumps(each) for each in verdicts], text, loaded


def check_threads(rounds, *, seed=0, first=0, work=answers):
    """Have eight threads work on the same states at once, then one thread. Return the number of states."""
    states = [state for number in range(first, first + rounds) for state in list(Round(seed, number).states())[5::25]]
    before, together = [*map(snapshot, states)], threading.Barrier(THREADS)

    def work_through(thread):
        # Pairs of threads race on one state, while the other pairs are elsewhere.
        order = random.Random(thread // 2).sample(range(len(states)), len(states))
        together.wait()
        return {index: work(states[index]) for index in order}

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)  # so that threads are interrupted in the middle of a call
    try:
        with ThreadPoolExecutor(THREADS) as pool:
            found = list(pool.map(work_through, range(THREADS)))
    finally:
        sys.setswitchinterval(interval)
    alone = dict(enumerate(map(work, states)))
    require(found == [alone] * THREADS, f"{THREADS} threads agree with one")
    require([*map(snapshot, states)] == before, "shared states do not change")
    return len(states)


def positive(text):
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tools.soak", description=__doc__)
    parser.add_argument("--rounds", type=positive, default=10_000, help="rounds to play (default: %(default)s)")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count() or 1, help="processes (default: one per core)")
    parser.add_argument("--seed", type=int, default=0, help="another seed plays other rounds (default: 0)")
    parser.add_argument("--first", type=int, default=0, help="the number of the first round (default: 0)")
    args, start = parser.parse_args(argv), time.perf_counter()

    totals = soak(args.rounds, seed=args.seed, first=args.first, jobs=args.jobs)
    for heading in ("rounds", "options", "endings", "sets", "moves", "refusals", "reloads"):
        counts = {name: count for (kind, name), count in sorted(totals.items()) if kind == heading}
        print(f"{heading:<30}{sum(counts.values()):>10,}")
        for name, count in counts.items():
            print(f"  {name:<28}{count:>10,}")
    shared = check_threads(min(1 + args.rounds // 100, 64), seed=args.seed, first=args.first)
    print(f"{THREADS} threads agreed with one on {shared:,} shared states")
    print(f"Passed in {time.perf_counter() - start:,.0f} s")


if __name__ == "__main__":
    main()
