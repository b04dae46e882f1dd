import pytest

import rummikub_core as rk
from tests.oracle.test_oracle import EVERY, load
from tests.solver.checks import count_broken

FILES = "public small games dense tight options one-after-13 hints twist twist-corners extra-sets".split()  # noqa: SIM905


def ruleset(name):
    if name == "+twist-no-rearranging":
        return rk.edition("twist").replace(rearranging=False)
    return rk.Ruleset(**vars(EVERY[name])) if name.startswith("+") else rk.edition(name)


def points(tiles):
    return sum(30 if tile.is_joker else tile.number for tile in tiles)


def check(case, edition, wanted):
    options = {"melded": case["melded"], "rules": ruleset(edition)}
    position, where, found = (case["before"], case["rack"]), (edition, case), []
    for objective, measure in ("tiles", len), ("points", points):
        if objective in wanted:
            found.append(rk.solve(*position, objective=objective, tidy=objective == "tiles", **options))
            assert (measure(found[-1].played), found[-1].optimal) == (wanted[objective], True), where
    for most, tiles in enumerate(wanted.get("max_broken", ())):
        found.append(rk.solve(*position, max_broken=most, tidy=False, **options))
        assert (len(found[-1].played), found[-1].optimal) == (tiles, True), (most, where)
        assert count_broken(case["before"], found[-1], options["rules"]) <= most, (most, where)
    assert rk.can_play(*position, **options) == (wanted["tiles"] > 0), where
    for tile in sorted(set(case["rack"].split())) if "playable" in wanted else ():
        assert rk.can_play(*position, must_play=tile, **options) == (tile in wanted["playable"].split()), (tile, where)
    if "plays" in wanted:
        plays = list(rk.plays(*position, tidy=False, **options))
        assert len(plays) == len({each.played for each in plays}) == wanted["plays"], where
        found += plays
    for each in filter(None, found):
        verdict = rk.check_turn(case["before"], str(each.table), case["rack"], **options)
        assert (verdict.legal, verdict.played) == (True, each.played), where


@pytest.mark.parametrize("every", [20, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", FILES)
def test_the_solve_cases(name, every):
    cases = load("solve", f"{name}.jsonl")
    if every > 1:  # a quick sample of the smaller half
        cases = sorted(cases, key=lambda case: len(case["before"] + case["rack"]))[: len(cases) // 2 : every]
    assert cases
    for case in cases:
        for edition, wanted in (case.get("best") or {case["edition"]: {"tiles": case["tiles"]}}).items():
            check(case, edition, wanted)


@pytest.mark.parametrize(
    ("highest", "rack", "wanted"),
    [
        (3, "r1 r2 r3 r1", 3),
        (4, "r1 r2 r3 r4 r1", 4),
        (4, "r1 r2 r3 r4 r1 j", 6),
        (5, "r1 r2 r3 r4 r5 r1", 6),
        (3, "r1 r2 j r1", 3),
    ],
)
def test_no_run_goes_all_the_way_round_to_its_first_tile(highest, rack, wanted):
    best = rk.solve("", rack, melded=True, rules=rk.Ruleset(highest=highest, one_after_highest=True))
    assert (len(best.played), best.optimal) == (wanted, True)


def test_a_first_meld_without_jokers_is_found_beside_them():
    rack = "b2 b5 b7 b9 b9 b10 b12 b13 k4 k8 k10 k11 k13 o1 o12 o12 o13 r3 r5 r6 r7 r8 r11 r13 j j"
    best = rk.solve("", rack, melded=False, rules=rk.Ruleset(opening_jokers=False))
    assert (len(best.played), "j" in best.played, best.optimal) == (8, False, True)
