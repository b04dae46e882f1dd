import pytest

import rummikub_core as rk
from tests.oracle.test_oracle import RULESETS, load

FILES = "public", "small", "games", "dense", "tight"


def ruleset(name):
    return rk.Ruleset(**vars(RULESETS[name])) if name.startswith("+") else rk.edition(name)


def points(tiles):
    return sum(30 if tile.is_joker else tile.number for tile in tiles)


@pytest.mark.parametrize("name", FILES)
def test_every_solve_case(name):
    cases = load("solve", f"{name}.jsonl")
    assert cases
    for case in cases:
        for edition, wanted in (case.get("best") or {case["edition"]: {"tiles": case["tiles"]}}).items():
            options = {"melded": case["melded"], "rules": ruleset(edition)}
            position, where = (case["before"], case["rack"]), (edition, case)
            found = []
            for objective, measure in ("tiles", len), ("points", points):
                if objective in wanted:
                    found.append(rk.solve(*position, objective=objective, tidy=objective == "tiles", **options))
                    assert (measure(found[-1].played), found[-1].optimal) == (wanted[objective], True), where
            assert rk.can_play(*position, **options) == (wanted["tiles"] > 0), where
            if "plays" in wanted:
                plays = list(rk.plays(*position, tidy=False, **options))
                assert len(plays) == len({each.played for each in plays}) == wanted["plays"], where
                found += plays
            for each in filter(None, found):
                verdict = rk.check_turn(case["before"], str(each.table), case["rack"], **options)
                assert (verdict.legal, verdict.played) == (True, each.played), where
