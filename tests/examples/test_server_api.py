import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import rummikub_core as rk
from examples.server.choices import BOTS, LEVELS
from examples.server.game import BOT_SECONDS, REDEAL_SECONDS, Game

from .hosting import Clock, Seat, join, position, rows_of, seated, serving, words

MELD = rows_of("r10 r11 r12")


def test_the_host_gets_only_their_own_token_and_the_others_are_invited(client, tmp_path_factory):
    made = client.post("/api/games", json={"people": 2, "bots": 4, "edition": "xp"})
    assert made.status_code == 201
    (token,) = made.json()["tokens"]
    seats = seated(client, token)
    assert [(view["seat"], len(view["rack"]), view["rack_sizes"]) for view in map(Seat.get, seats)] == [
        (seat, 14, [14] * 6) for seat in (0, 1)
    ]
    stored = b"".join(path.read_bytes() for path in tmp_path_factory.getbasetemp().glob("server*/games.sqlite3"))
    assert stored
    assert not any(seat.token.encode() in stored for seat in seats)


def test_nothing_that_a_seat_is_told_depends_on_hidden_tiles(sit):
    def everything_told(others, pool, their_draft):
        mover, me = sit(position(rack=others, others=["r10 r11 r12 b1"], pool=pool))
        assert mover.draft(rows_of(their_draft)).status_code == 200
        replies = me.draft(rows_of("b7 o9 k1")), me.move("draw"), me.change("move", pieces=[4], row=None)
        return me.get(), me.get("hints"), me.get("places?piece=0"), [reply.json() for reply in replies]

    assert everything_told("b7 o9", "k1 k2", "b7") == everything_told("j o13", "b4 r3", "j o13")


@pytest.mark.parametrize("header", [b"", b"Bearer", b"Bearer wrong", b"Bearer \xff\xfe", b"' OR 1=1 --"])
def test_a_wrong_token_gets_nothing(client, sit, header):
    sit(position())
    for path in "view", "hints", "places?piece=0", "board", "draft", "moves", "seats":
        method = "POST" if path in ("board", "draft", "moves", "seats") else "GET"
        assert client.request(method, f"/api/{path}", headers={"Authorization": header}).status_code == 401


def test_live_feedback(sit):
    me, _ = sit(position(rack="r1 r2 r3 b5 b6 k7"))
    feedback = me.draft(rows_of("r1 r2 r3", "", "b5 b6 k7")).json()
    assert feedback["sets"] == [{"kind": "run", "value": 6, "jokers": []}, None, None]
    assert (feedback["legal"], feedback["points_short"]) == (False, 24)
    assert [(each["code"], each["pieces"]) for each in feedback["violations"]] == [("invalid_set", [5])]


def test_a_table_tile_cannot_be_taken(sit):
    me, _ = sit(position("r1 r2 r3 r4 | r4 b4 k4", melded=True))
    before = me.get()
    run, group = before["table"]
    for reply in me.draft([run[:3], group]), me.change("move", pieces=[run[3]["id"]], row=None):
        assert reply.status_code == 422
        assert "must stay there" in reply.json()["detail"]
    assert me.get() == before


def test_a_draft_keeps_the_twin_that_it_names(sit):
    me, _ = sit(position(rack="r7 r7 b1"))
    first, second, _ = me.get()["rack"]
    me.draft([[second]]).raise_for_status()
    view = me.get()
    assert (view["rows"], view["on_rack"][0], len(view["rack"])) == ([[second]], first, 3)


def test_the_rack_can_be_put_in_order_at_any_time_but_the_table_only_in_turn(sit):
    me, other = sit(position("b1 b2 b3", "r9 b5 k1", melded=True, pool="r2 r3"))
    me.move("draw")
    assert words([me.change("sort", by="numbers").json()["on_rack"]]) == ["k1 r2 b5 r9"]
    assert words([me.change("move", pieces=[3], row=None, index=0).json()["on_rack"]]) == ["r9 k1 r2 b5"]
    assert me.change("move", turn=1, pieces=[3], row=0).json() == {"detail": "It is not your turn"}
    other.move("draw", turn=1)
    assert me.change("move", turn=0, pieces=[3], row=0).status_code == 409
    assert words(me.change("move", turn=2, pieces=[3], row=0).json()["rows"]) == ["b1 b2 b3 r9"]


def test_a_pass_takes_the_unfinished_turn_back(sit):
    me, _ = sit(position(pool=""))
    me.draft(MELD)
    view = me.move("pass").json()
    assert (view["rows"], view["can_undo"]) == ([], False)


def test_a_refused_move_says_why_and_changes_nothing(sit):
    me, other = sit(position())
    before = me.get()
    assert "at least 3" in me.move("play", rows_of("r10 r11")).json()["detail"]
    assert me.move("pass").status_code == 422
    assert other.move("draw").status_code == 422
    assert me.move("draw", turn=1).status_code == 409
    assert me.draft(MELD, turn=1).status_code == 409
    assert me.get() == before


def test_a_hint_is_made_of_the_seats_pieces_and_can_be_played(sit):
    me, _ = sit(position("b1 b2 b3 | r5 r6 r7", "r8 k13", melded=True))
    view, [hint] = me.get(), me.get("hints")["hints"]
    [step] = hint["steps"]
    assert (hint["played"], step["pieces"], step["target"]) == ("r8", [view["rack"][0]["id"]], 1)
    assert step["rows"] == [view["table"][0], [*view["table"][1], view["rack"][0]]]
    assert me.move("play", step["rows"]).json()["rack_sizes"] == [1, 2]


@pytest.mark.parametrize(
    ("table", "rack", "played"),
    [("", "r10 r11 r12 k1 j j b3 o7", "r10 r11 r12"), ("r4-8", "r6 j k1 b13", "r6")],
    ids=["spare jokers", "a simpler play would take a joker"],
)
def test_hints_keep_the_jokers(sit, table, rack, played):
    me, _ = sit(position(table, rack, melded=True))
    assert [hint["played"] for hint in me.get("hints")["hints"]] == [played]


def test_pinned_jokers_survive_views_hints_drafts_moves_and_the_clock(sit, clock):
    rules = rk.edition("free-jokers")  # which would let the unpinned row become a run
    me, other = sit(position("r7 j=7 j=7", "b1 b2 b3 k13", melded=True, others=["o1 o2 o3 o9"], rules=rules))
    pinned = me.get()["table"][0]
    assert words([pinned]) == ["r7 j=7 j=7"]
    assert other.get("hints")["hints"]
    assert me.move("play", [pinned, *rows_of("b1 b2 b3")]).json()["table"][0] == pinned
    assert other.draft([*other.get()["table"], *rows_of("o1 o2 o3")], turn=1).json()["legal"]
    clock.now += 60
    assert words(me.get()["table"]) == ["r7 j=7 j=7", "b1 b2 b3", "o1 o2 o3"]


def test_a_hint_keeps_the_pins_of_a_set_that_it_leaves_alone(sit):
    me, _ = sit(position("r7 j=7 j=7", "b1 b2 b3 k13", melded=True))
    assert words(me.get("hints")["hints"][0]["steps"][-1]["rows"]) == ["r7 j=7 j=7", "b1 b2 b3"]


@pytest.mark.parametrize(
    ("drafts", "move", "rack_size"),
    [
        ([], "Forfeit", 6),
        ([rows_of("r10"), MELD], "Play", 2),
        ([MELD, rows_of("r10 r11")], "Forfeit", 8),
        ([MELD, []], "Forfeit", 6),
    ],
    ids=["untouched", "legal", "unfinished", "reset"],
)
def test_time_is_called_on_the_rows_as_they_last_stood(sit, clock, drafts, move, rack_size):
    me, other = sit(position(rules=rk.edition("lemada-2019")))
    for rows in drafts:
        me.draft(rows).raise_for_status()
    clock.now += 59
    assert (me.get()["turn"], me.get()["seconds_left"]) == (0, 1)
    clock.now += 1
    view = other.get()
    assert (view["log"][0]["move"], view["rack_sizes"][0], view["seconds_left"]) == (move, rack_size, 60)
    assert view["log"][0]["timed_out"]


def test_a_late_move_is_refused(sit, clock):
    me, _ = sit(position())
    clock.now += 60
    assert me.move("play", MELD).status_code == 409
    assert [event["move"] for event in me.get()["log"]] == ["Forfeit"]


def test_rules_with_no_clock_wait_for_ever(sit, clock):
    me, _ = sit(position(rules=rk.Ruleset(turn_seconds=None)))
    clock.now += 10**6
    assert (me.get()["turn"], me.get()["seconds_left"]) == (0, None)


def test_other_seats_cannot_touch_the_movers_rows_or_clock(sit, clock):
    me, second, third = sit(position(others=["b7", "o9"]), people=3)
    me.draft(MELD)
    clock.now += 10
    second.draft(rows_of("b7")).raise_for_status()
    third.move("resign").raise_for_status()
    view = me.get()
    assert (view["rows"], view["seconds_left"], view["resigned"]) == (MELD, 50, [2])
    assert me.draft(MELD, turn=0).status_code == me.move("play", MELD, turn=0).status_code == 200
    assert me.move("play", MELD, turn=0).status_code == 409


def play_by_hint(me, view):
    if hints := me.get("hints")["hints"]:
        me.move("play", hints[-1]["steps"][-1]["rows"], view["turn"]).raise_for_status()
    else:
        me.move("draw" if view["can_draw"] else "pass", turn=view["turn"]).raise_for_status()


@pytest.mark.slow
def test_a_round_against_bots_ends_in_a_score(sit, clock):
    (me,) = sit(rk.GameState.deal(3, seed=7), people=1)
    while not (view := me.get())["result"]:
        if view["current"]:
            clock.now += BOT_SECONDS
            continue
        play_by_hint(me, view)
    (winner,) = view["result"]["winners"]
    assert view["result"]["scores"][winner] > 0 == sum(view["result"]["scores"])
    assert me.move("draw", turn=view["turn"]).json() == {"detail": "The round is over"}


def test_of_two_racing_moves_only_one_is_applied(sit, monkeypatch):
    me, _ = sit(position(others=["b7", "o9"]))
    both_have_read, move = threading.Barrier(2, timeout=30), Game.move

    def move_together(*arguments):
        game = move(*arguments)
        both_have_read.wait()
        return game

    monkeypatch.setattr(Game, "move", move_together)
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda kind: me.move(kind, MELD), ["play", "draw"]))
    accepted, refused = sorted(replies, key=lambda reply: reply.status_code)
    assert (accepted.status_code, refused.status_code) == (200, 409)
    assert me.get() == accepted.json()
    assert me.get()["turn"] == 1


def invite(client, people, bots=0):
    (token,) = client.post("/api/games", json={"people": people, "bots": bots}).json()["tokens"]
    host = Seat(client, token)
    return host, host.invitations()


def test_an_invitation_is_exchanged_once_for_its_seat(client, tmp_path_factory):
    host, (second, third) = invite(client, 3)
    assert client.get("/api/view", headers={"Authorization": f"Bearer {third}"}).status_code == 401
    assert join(client, host.token).status_code == 404
    with ThreadPoolExecutor(4) as pool:
        first, *rest = sorted(pool.map(join, [client] * 4, [third] * 4), key=lambda reply: reply.status_code)
    assert [reply.status_code for reply in rest] == [404] * 3
    view = Seat(client, first.json()["token"]).get()
    assert (view["seat"], view["waiting_for"], view["invitations"]) == (2, [1], [])
    assert host.get()["invitations"] == [{"seat": 1, "code": second}]
    stored = b"".join(path.read_bytes() for path in tmp_path_factory.getbasetemp().glob("server*/games.sqlite3"))
    assert second.encode() not in stored


def test_only_the_same_key_gets_the_seat_again(client):
    host, (code,) = invite(client, 2)
    first = join(client, code, key="a guest's own secret").json()
    assert join(client, code, key="a guest's own secret").json() == first
    assert Seat(client, first["token"]).get()["seat"] == 1
    for key in {}, {"key": "somebody else's secret"}, {"key": host.token}:
        assert join(client, code, **key).status_code == 404
    assert join(client, code, key="short").status_code == 422


def test_a_new_invitation_replaces_the_old_one(client):
    host, (old,) = invite(client, 2)
    rack = host.get()["rack"]
    assert host.replace(1, "invitation").json()["rack"] == rack
    assert join(client, old).status_code == 404
    assert join(client, *host.invitations()).status_code == 200


def test_a_host_who_took_a_guests_seat_learns_nothing_of_the_next_guests_rack(client):
    host, (code,) = invite(client, 2)
    spy = Seat(client, join(client, code).json()["token"])
    seen = spy.get()["rack"]
    host.replace(1, "invitation").raise_for_status()
    friend = Seat(client, join(client, *host.invitations()).json()["token"])
    assert friend.get()["rack"] != seen
    assert client.get("/api/view", headers=spy.headers).status_code == 401


def test_only_the_host_gives_a_seat_away_and_only_until_its_guest_has_moved(sit, clock):
    host, second, third = sit(position(others=["b7", "o9"]), people=3)
    assert third.replace(1, "bot").status_code == 403
    host.move("draw")
    second.move("draw", turn=1)
    clock.now += 60
    assert (host.get()["replaceable"], third.get()["replaceable"]) == ([2], [])
    assert {host.replace(seat, by).status_code for seat in (-1, 0, 1, 3) for by in ("bot", "invitation")} == {409}


def test_a_bot_takes_a_seat_between_two_people(store, client, clock):
    host = Seat(client, store.create(position(others=["b7", "o9"]), 3, "casual", clock()))
    second, third = host.invitations()
    guest = Seat(client, join(client, third).json()["token"])
    clock.now += 600
    view = host.replace(1, "bot").json()
    assert (view["bots"], view["waiting_for"], view["seconds_left"]) == ([1], [], 60)
    assert join(client, second).status_code == 404
    host.move("draw")
    clock.now += BOT_SECONDS
    assert guest.move("draw", turn=2).status_code == 200


def test_a_new_deal_for_whoever_holds_the_pairs(sit):
    me, other = sit(position(rack="r1 r1 b2 b2 k9 k9", rules=rk.edition("nz-2024")))
    assert (me.get()["may_redeal"], other.get()["may_redeal"]) == (True, False)
    assert other.move("redeal").status_code == 422
    view = me.move("redeal").json()
    assert (view["rack_sizes"], view["log"], view["edition"]) == ([14, 14], [], "nz-2024")
    assert me.move("redeal").status_code == other.move("draw").status_code == 409  # they were for the old deal
    assert (me, other)[view["current"]].move("draw", turn=view["turn"]).status_code == 200


def test_a_bot_that_starts_leaves_time_to_ask_for_a_new_deal(sit):
    (me,) = sit(rk.GameState.deal(2, seed=1, first=1, rules=rk.edition("nz-2024")), people=1)
    assert me.get()["seconds_left"] == REDEAL_SECONDS


def test_the_game_and_its_clock_start_when_all_have_joined(client, clock):
    host, codes = invite(client, 3, bots=1)
    for code in codes:
        clock.now += 600
        assert (host.get()["turn"], host.get()["seconds_left"]) == (0, None)
        assert host.move("draw").status_code == 409
        join(client, code).raise_for_status()
    view = host.get()
    assert (view["turn"], view["seconds_left"]) == (0, BOT_SECONDS if view["current"] == 3 else 60)


def test_resigning_is_never_stale(sit, clock):
    (me,) = sit(rk.GameState.deal(3, seed=7, first=1), people=1)
    clock.now += BOT_SECONDS
    assert me.move("resign", turn=0).json()["resigned"] == [0]


@pytest.mark.parametrize(("stopped", "left"), [("killed", 40), ("shut down", 25)])
def test_the_clock_stands_still_while_the_server_is_down(tmp_path, stopped, left):
    clock = Clock()
    with serving(tmp_path / "shut down", clock) as (store, client):
        token = store.create(position(), 1, "greedy", clock())
        clock.now += 20
        Seat(client, token).get()
        clock.now += 15
        shutil.copy(tmp_path / "shut down", tmp_path / "killed")
    for _ in range(2):
        clock.now += 3600
        with serving(tmp_path / stopped, clock) as (_, client):
            view = Seat(client, token).get()
            assert (view["turn"], view["seconds_left"]) == (0, left)


def test_the_tiles_just_drawn_are_named_until_the_seats_next_move(sit, clock):
    me, other = sit(position(pool="k5 b2 b3 b4 o1", rules=rk.edition("lemada-2019")))

    def drawn(seat):
        view = seat.get()
        return sorted(piece["text"] for piece in view["rack"] if piece["id"] in view["drawn"])

    me.move("draw")
    other.draft(rows_of("b7"), turn=1)
    clock.now += 60
    assert (drawn(me), drawn(other)) == (["k5"], ["b2", "b3", "b4"])
    me.move("play", MELD, turn=2)
    assert drawn(me) == []


def test_hints_come_simplest_first_and_each_lays_more(sit):
    me, _ = sit(position("r4-8 | k1-5 | b1-3", "b4 r6 k3 k13", melded=True, pool="o1"))
    view, hints = me.get(), me.get("hints")["hints"]
    assert [(len(hint["played"].split()), len(hint["steps"])) for hint in hints] == [(1, 1), (2, 3), (3, 5)]
    assert me.get() == view
    tile_of = {piece["id"]: piece["text"] for row in [*view["table"], view["rack"]] for piece in row}
    for hint in hints:
        for step in hint["steps"]:
            pieces = [(piece["id"], piece["text"]) for row in step["rows"] for piece in row]
            assert len(set(pieces)) == len(pieces)
            assert set(pieces) <= set(tile_of.items())
        assert me.draft(hint["steps"][-1]["rows"]).json()["played"] == hint["played"]


@pytest.mark.slow
@pytest.mark.parametrize(("edition", "level"), list(zip(["twist", "sabra", "nz-2024", "xp"], LEVELS, strict=True)))
def test_a_round_by_hints_against_each_level(sit, clock, monkeypatch, edition, level):
    asked, bot = [], BOTS[level]
    monkeypatch.setitem(BOTS, level, lambda view: asked.append(view) or bot(view))
    (me,) = sit(rk.GameState.deal(2, seed=3, rules=rk.edition(edition)), people=1, level=level)
    table = []
    while not (view := me.get())["result"]:
        assert [row for row in view["table"] if row in table] == [row for row in table if row in view["table"]]
        table = view["table"]
        if view["current"]:
            clock.now += view["seconds_left"]
        else:
            play_by_hint(me, view)
    assert len(asked) >= view["turn"] // 2
    assert list(map(len, view["result"]["racks"])) == view["rack_sizes"]


def test_every_edition_is_described_and_every_level_is_dealt(client):
    choices = client.get("/api/choices").json()
    assert [name for name, line in choices["editions"].items() if line] == list(rk.EDITIONS)
    assert choices["levels"] == ["beginner", "casual", "greedy", "skilled"]
    for name in rk.EDITIONS:
        assert (
            Seat(client, *client.post("/api/games", json={"edition": name}).json()["tokens"]).get()["edition"] == name
        )
    for level in choices["levels"]:
        assert Seat(client, *client.post("/api/games", json={"level": level}).json()["tokens"]).get()["level"] == level


def with_rows(rows):
    return json.dumps({"turn": 0, "rows": rows}).encode()


BAD_BODIES = {
    "empty": b"",
    "null": b"null",
    "list": b"[]",
    "truncated": b'{"turn": 0, "rows": [[',
    "not-utf-8": b'{"turn": "\xff"}',
    "deep": b"[" * 30_000 + b"]" * 30_000,
    "huge": b" " * 2_000_000,
    "nan": b'{"turn": NaN, "rows": [], "people": Infinity}',
    "digits": b'{"turn": ' + b"9" * 5000 + b', "rows": []}',
    "boolean": b'{"turn": false, "rows": []}',
    "unknown-field": b'{"turn": 0, "rows": [], "seat": 1}',
    "surrogate-key": b'{"turn": 0, "rows": [], "\\ud800": 1}',
    "surrogate-tile": with_rows(rows_of("\ud800")),
    "escape": with_rows(rows_of("\x1b[2J\x00")),
    "not-a-tile": with_rows(rows_of("<b>r7</b>")),
    "pin": with_rows(rows_of("j=99")),
    "negative-id": with_rows([[{"id": -1, "text": "r7"}]]),
    "flat": with_rows(["r7"]),
    "many-tiles": with_rows(rows_of("r1-13 " * 900)),
    "many-rows": with_rows([[]] * 10_000),
}


@pytest.mark.parametrize("name", BAD_BODIES)
def test_a_bad_body_gets_a_short_4xx_and_changes_nothing(sit, client, name):
    me, _ = sit(position())
    before, body = me.get(), BAD_BODIES[name]
    as_move = body.replace(b'{"turn"', b'{"move": "play", "turn"')
    for path, content in [*((path, body) for path in ("games", "join", "seats", "board", "draft")), ("moves", as_move)]:
        for kind in ("application/json", "text/plain"):
            reply = client.post(f"/api/{path}", content=content, headers={**me.headers, "Content-Type": kind})
            assert 400 <= reply.status_code < 500
            assert reply.json()["detail"].isprintable()
            assert len(reply.text) < 400
    assert me.get() == before


@pytest.mark.parametrize(
    "details",
    [{}, {"pieces": [99]}, {"pieces": [0, 0]}, {"pieces": [0], "row": -1}, {"pieces": [0], "row": 0, "index": 10**99}],
    ids=ascii,
)
def test_a_drag_that_cannot_be_made(sit, details):
    me, _ = sit(position())
    before = me.get()
    assert me.change("move", **details).status_code == 422
    assert me.get() == before


@pytest.mark.parametrize(
    "body",
    [
        {"people": 0},
        {"bots": -1},
        {"bots": 0},
        {"bots": 4},
        {"people": 10**99},
        {"edition": "\ud800"},
        {"seed": 1},
        {"invite": True},
        {"level": "best"},
    ],
    ids=ascii,
)
def test_a_game_that_cannot_be_dealt(client, body):
    reply = client.post("/api/games", content=json.dumps(body), headers={"Content-Type": "application/json"})
    assert reply.status_code == 422


def test_a_body_must_state_its_size(client):
    assert client.post("/api/games", content=iter([b"{", b"}"])).status_code == 411


@pytest.mark.parametrize(
    "path",
    ["/docs", "/api/hint", "/api/editions", "/app.py", "/%2e%2e/app.py", "/%00", "/%ff", "/" + "a" * 5000],
    ids=len,
)
def test_only_the_page_is_served(client, path):
    assert client.get(path).status_code == 404


TEXTS = st.sampled_from(["r10", "r11", "r12", "r7", "j", "j=7", "j=26", "c26", "r1-5", "7 red", "|"]) | st.text(
    max_size=4
)
PIECES = st.fixed_dictionaries({"id": st.integers(0, 9), "text": TEXTS})


@pytest.mark.slow
@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(rows=st.lists(st.lists(PIECES, max_size=4), max_size=3), melded=st.booleans())
def test_no_draft_can_jam_a_game(sit, clock, rows, melded):
    me, _ = sit(position("r7 j=7 j=7", melded=melded))
    assert me.draft(rows).status_code in (200, 422)
    assert me.get()["turn"] == 0
    clock.now += 60
    assert me.get()["turn"] == 1
