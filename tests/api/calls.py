"""A good call of everything public, with every parameter given. The secrets are in none of the arguments."""

import re
from concurrent.futures import Executor, Future
from unittest import mock

import attrs
from sphinx.application import Sphinx

import rummikub_core as rk
from rummikub_core import bots, render, sphinx, testing
from rummikub_core.gymnasium import RummikubEnv
from rummikub_core.pettingzoo import rummikub_v0

SEED = 918_273_645
SECRETS = re.compile(rf"\b(k11|o12|b13|k9|o10|{SEED})\b")
STATE = rk.GameState.from_position(racks=["r1-3 k11", "o12 b13"], pool="k9 o10", melded=[True, True])
VIEW, RACK, TABLE = STATE.view(0), STATE.racks[0], rk.Table.parse("r1-3")
BOARD = rk.Board.of(VIEW).move([0, 1, 2], row=0)
TINY = rk.Ruleset(colors=3, highest=3, copies=1, jokers=0, rack_size=3, initial_meld=0)
TINY_STATE = rk.GameState.deal(2, seed=1, rules=TINY)

RULES = {"rules": None}
TURN = {"before": "", "after": "r1-3", "rack": RACK, "melded": True, **RULES}
SEARCH = {"must_play": "r1", "max_broken": 1, "max_nodes": 1000}
PARSE = {"colors": {"z": "black"}, **RULES}
QUESTION = {"table": "", "rack": RACK, "melded": True, **SEARCH, **RULES}
ROUND = {"players": [bots.greedy] * 2, "seed": SEED, "rules": TINY}
ENV = {"players": 2, "render_mode": "ansi", **RULES}


class InThisThread(Executor):
    def submit(self, function, *args):
        future = Future()
        future.set_result(function(*args))
        return future


def in_env(method, state=STATE, actions=()):
    """Call a method of a fresh environment, which a refusal has to leave as it was."""

    def call(**arguments):
        env = rummikub_v0.raw_env()
        env.reset(SEED, {"state": state})
        for action in actions:
            env.step(getattr(env, action))
        before = env.game_state, env.picks, list(env.agents)
        try:
            return getattr(env, method)(**arguments)
        except rk.RummikubError:
            assert (env.game_state, env.picks, env.agents) == before
            raise

    return call


def in_gym(method):
    def call(**arguments):
        env = RummikubEnv([bots.greedy])
        env.reset(seed=SEED, options={"state": STATE})
        return getattr(env, method)(**arguments)

    return call


BLOCKED = rk.GameState.from_position(racks=["k11", "o12"], melded=[True, True], passes=1)
RAW_ENV, GYM_ENV = "pettingzoo.rummikub_v0.raw_env", "gymnasium.RummikubEnv"

CALLS = {
    "Tile": (rk.Tile, {"color": "red", "number": 1, "joker_kind": None}),
    "Tile.parse": (rk.Tile.parse, {"text": "r1", **PARSE}),
    **{f"{kind.__name__}.parse": (kind.parse, {"text": "r1-3", **PARSE}) for kind in (rk.Set, rk.Rack, rk.Table)},
    "Rack.count": (RACK.count, {"tile": "r1"}),
    "Rack.__contains__": (lambda tile: tile in RACK, {"tile": "r1"}),
    "Set.__contains__": (lambda tile: tile in TABLE[0], {"tile": "r1"}),
    "Table.__contains__": (lambda tiles: tiles in TABLE, {"tiles": "r1-3"}),
    "Rack.__add__": (lambda tiles: len(RACK + tiles), {"tiles": "r1"}),
    "Rack.__sub__": (lambda tiles: len(RACK - tiles), {"tiles": "r1"}),
    "edition": (rk.edition, {"name": "xp"}),
    "Ruleset": (rk.Ruleset, attrs.asdict(rk.Ruleset())),
    "Ruleset.replace": (rk.Ruleset().replace, attrs.asdict(rk.Ruleset())),
    "Violation": (rk.Violation, attrs.asdict(rk.Violation(code="a", message="b"))),
    "check_turn": (rk.check_turn, TURN),
    "Turn.of": (rk.Turn.of, TURN),
    "diff": (rk.diff, {"before": "", "after": "r1-3", **RULES}),
    "steps": (rk.steps, {"before": "", "after": "r1-3", **RULES}),
    "place": (
        rk.place,
        {"table": "r1-3", "before": [], "rack": ["r1", "r2", "r3", "k11"], "tile_of": lambda piece: piece, **RULES},
    ),
    "solve": (rk.solve, {**QUESTION, "objective": "points", "tidy": True}),
    "plays": (rk.plays, {**QUESTION, "objective": "points", "tidy": True}),
    "can_play": (rk.can_play, QUESTION),
    "why_not": (rk.why_not, {"table": "", "rack": "r1 r2", "melded": True, "tile": "r1", "max_nodes": 1000, **RULES}),
    "arrange": (rk.arrange, {"tiles": "r1-3", "max_nodes": 1000, **RULES}),
    "score_round": (rk.score_round, {"racks": STATE.racks, "resigned": [], "melded": [True, True], **RULES}),
    "RoundResult": (rk.RoundResult, {"winners": [0], "scores": [1, -1], "blocked": False}),
    "GameState.deal": (rk.GameState.deal, {"players": 2, "seed": SEED, "first": 0, **RULES}),
    "GameState.from_position": (
        rk.GameState.from_position,
        {
            name: getattr(STATE, name)
            for name in ("table", "racks", "pool", "melded", "current", "passes", "resigned", "last_turns", "rules")
        },
    ),
    "GameState.apply": (STATE.apply, {"move": rk.Draw(), "seat": 0}),
    "GameState.play": (STATE.play, {"rows": "r1-3"}),
    "GameState.time_up": (STATE.time_up, {"rows": "r1-3"}),
    "GameState.resign": (STATE.resign, {"seat": 0}),
    "GameState.view": (STATE.view, {"seat": 0}),
    "View.check": (VIEW.check, {"rows": "r1-3"}),
    "View.solve": (VIEW.solve, {**SEARCH, "objective": "points", "tidy": True}),
    "View.why_not": (VIEW.why_not, {"tile": "r1", "max_nodes": 1000}),
    "View.sample": (VIEW.sample, {"seed": SEED}),
    "Board.of": (rk.Board.of, {"view": VIEW}),
    "Board.from_position": (rk.Board.from_position, {"table": "", "rack": RACK, "melded": True, **RULES}),
    "Board.move": (BOARD.move, {"ids": [0], "row": 0, "index": 0}),
    "Board.arrange": (BOARD.arrange, {"rows": [[0, None, 1]], "rack": [2, 3]}),
    "Board.lay_out": (BOARD.lay_out, {"rows": "r1 r2"}),
    "Board.readings": (BOARD.readings, {"row": 0}),
    "Board.read_as": (BOARD.read_as, {"row": 0, "reading": "r3 r2 r1"}),
    "Board.sort": (BOARD.sort, {"by": "sets"}),
    "Board.stands_for": (BOARD.stands_for, {"id": 0}),
    "Board.places": (BOARD.places, {"id": 0}),
    "Board.steps_to": (BOARD.steps_to, {"table": "r1-3"}),
    "Board.follow": (BOARD.follow, {"view": VIEW}),
    "Play": (rk.Play, {"rows": "r1-3", "from_version_1": False}),
    "Forfeit": (rk.Forfeit, {"touched": True}),
    "Resign": (rk.Resign, {"seat": 0}),
    "Record": (rk.Record, {"start": STATE, "moves": [rk.Draw()]}),
    "Record.undo": (rk.Record(STATE, [rk.Draw()]).undo, {"moves": 1}),
    "Match": (rk.Match, {"players": 2, "rounds": 1, "target": 9, "results": [], **RULES}),
    "Match.add": (rk.Match(2, 1).add, {"result": STATE.resign(0).result}),
    "dumps": (rk.dumps, {"value": TABLE}),
    "loads": (rk.loads, {"text": rk.dumps(STATE), "kind": rk.GameState, "house_rules": []}),
    **{
        f"bots.{name}": (getattr(bots, name), {"view": VIEW})
        for name in ("beginner", "casual", "greedy", "skilled", "patient", "expert")
    },
    "bots.RandomBot": (lambda seed: bots.RandomBot(seed)(VIEW), {"seed": SEED}),
    "bots.RandomBot.__call__": (bots.RandomBot(), {"view": VIEW}),
    "bots.tidied": (bots.tidied, {"view": VIEW, "move": rk.Play("r1-3")}),
    "bots.view_seed": (bots.view_seed, {"view": VIEW, "seed": SEED}),
    "bots.play_round": (bots.play_round, ROUND),
    "bots.play_round, from a state": (bots.play_round, {"players": ROUND["players"], "start": TINY_STATE}),
    "bots.tournament": (
        bots.tournament,
        {**ROUND, "rounds": 1, "executor": InThisThread(), "workers": 1, "progress": id},
    ),
    "render.svg": (render.svg, {"thing": TABLE, "caption": "A run"}),
    "render.text": (render.text, {"thing": TABLE, "color": False}),
    "render.turn_svg": (render.turn_svg, {**TURN, "caption": "A turn"}),
    "render.turn_text": (render.turn_text, {**TURN, "color": False}),
    "testing.check_ruleset": (testing.check_ruleset, {"rules": TINY, "rounds": 1, "seed": SEED}),
    "testing.tiles": (testing.tiles, RULES),
    "testing.sets": (testing.sets, RULES),
    "testing.tables": (testing.tables, {"max_sets": 1, **RULES}),
    "testing.states": (testing.states, {"max_moves": 1, **RULES}),
    "testing.rulesets": (testing.rulesets, {"house_rules": []}),
    "pettingzoo.rummikub_v0.env": (rummikub_v0.env, ENV),
    RAW_ENV: (rummikub_v0.raw_env, ENV),
    f"{RAW_ENV}.reset": (in_env("reset"), {"seed": SEED, "options": {"state": STATE}}),
    f"{RAW_ENV}.step": (in_env("step"), {"action": 0}),
    f"{RAW_ENV}.step, after the end": (in_env("step", BLOCKED, ["draw_action"]), {"action": None}),
    **{
        f"{RAW_ENV}.{method}": (in_env(method), {"agent": "player_0"})
        for method in ("observe", "observation_space", "action_space")
    },
    f"{RAW_ENV}.apply": (in_env("apply"), {"move": rk.Draw()}),
    GYM_ENV: (RummikubEnv, {"opponents": [bots.greedy], "reward": "win", "render_mode": "ansi", **RULES}),
    f"{GYM_ENV}.reset": (in_gym("reset"), {"seed": SEED, "options": {"state": STATE}}),
    f"{GYM_ENV}.step": (in_gym("step"), {"action": 0}),
    "sphinx.setup": (sphinx.setup, {"app": mock.Mock(Sphinx)}),
}
