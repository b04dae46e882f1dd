"""The page, in a real Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import rummikub_core as rk
from examples.server import game
from rummikub_core import bots

from .hosting import Seat, position, rows_of, words
from .page import (
    LAPTOP,
    PHONE,
    PHONE_ON_ITS_SIDE,
    SMALL_PHONE,
    by_click,
    by_keyboard,
    by_mouse,
    by_tap,
    by_touch,
    drag,
    on_rack,
    outline,
    point,
    shown,
    tile,
    touch,
)

pytestmark = pytest.mark.slow

SCREENS = {"laptop": LAPTOP, "phone": SMALL_PHONE, "on its side": PHONE_ON_ITS_SIDE}
RUNS = [f"{color}{low}-{low + 2}" for _ in "12" for color in "rbok" for low in (1, 4, 7, 10)]


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("No browser: put chromium on PATH, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, client):
    """Open a seat's page. A script's error, or a request to any other server, fails the test."""
    pages, errors, urls = [], [], []
    home = str(client.base_url.join("/"))

    def visit(seat=None, url=home, **device):
        page = browser.new_context(**device).new_page()
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: urls.append(request.url))
        page.goto(f"{home}#{seat.token}" if seat else url)
        expect(page.locator("#game:visible, form:visible")).to_have_count(1)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert not errors
    assert all(url.startswith(home) for url in urls)


def full_table(sets):
    return position(" | ".join(RUNS[:sets]), "r13 b13 o13 k13 j", melded=True, others=["r13"], pool="b13")


@pytest.mark.parametrize("move", [by_mouse, by_touch, by_click, by_tap, by_keyboard])
def test_laying_a_meld(sit, visit, move):
    me, _ = sit(position())
    page = visit(me, **(PHONE if move in (by_touch, by_tap) else {}))
    move(page, tile(page, "r11"), page.locator("#slot-new"))
    move(page, tile(page, "r12"), page.locator("#slot-0"))
    move(page, tile(page, "r10"), tile(page, "r11"))
    expect(page.locator("#feedback")).to_contain_text("Ready to play")
    assert shown(page) == ["r10 r11 r12"]
    page.click("#play")
    expect(page.locator("#status")).to_have_text("Player 2 to move")
    assert words(me.get()["table"]) == ["r10 r11 r12"]


def test_live_feedback_reload_and_reset(sit, visit):
    me, _ = sit(position("b1 b2 b3", "r1 r2 r3 k9"))
    page = visit(me)
    by_mouse(page, tile(page, "r1"), page.locator("#slot-new"))
    by_mouse(page, tile(page, "r2"), tile(page, "r1"), across=0.8)
    by_mouse(page, tile(page, "k9"), page.locator("#slot-1"))
    expect(page.locator(".offending")).to_have_attribute("data-text", "k9")
    expect(page.locator(".row.valid")).to_have_count(1)
    expect(page.locator(".row.invalid")).to_have_count(1)
    by_mouse(page, tile(page, "k9"), page.locator("#slot-rack"))
    by_mouse(page, tile(page, "r3"), page.locator("#slot-1"))
    expect(page.locator("#feedback")).to_contain_text("24 more points needed")
    expect(page.locator("#play")).to_be_disabled()
    page.reload()
    expect(page.locator(".row.valid")).to_have_count(2)
    assert shown(page) == ["b1 b2 b3", "r1 r2 r3"]
    page.click("#reset")
    expect(page.locator("#feedback")).to_contain_text("30 more points needed")
    expect(page.locator("#rack .tile")).to_have_count(4)
    assert words(me.get()["rows"]) == ["b1 b2 b3"]


def test_the_clock_plays_what_the_page_shows_and_pins_survive(sit, visit, clock):
    me, _ = sit(position("r7 j=7 j=7 | b1 b2 b3", "b4 k9", melded=True, rules=rk.edition("free-jokers")))
    page = visit(me)
    by_mouse(page, tile(page, "b4"), page.locator("#slot-1"))
    expect(page.locator("#feedback")).to_contain_text("Ready to play")
    clock.now += 60
    expect(page.locator("#log")).to_have_text("You ran out of time and laid b4.")
    expect(page.locator("#feedback")).to_have_text("Your time ran out, so your tiles were played as they lay.")
    assert shown(page) == ["r7 j=7 j=7", "b1 b2 b3 b4"]


def test_a_retrieved_joker_loses_its_pin(sit, visit):
    me, _ = sit(position("r7 j=7 j=7", "b7 k1 k2 o9", melded=True))
    page = visit(me)
    by_mouse(page, tile(page, "b7"), page.locator("#slot-0"))
    by_mouse(page, tile(page, "j"), page.locator("#slot-new"))
    by_mouse(page, tile(page, "k2"), page.locator(".row .joker").last)
    by_mouse(page, tile(page, "k1"), tile(page, "k2"))
    expect(page.locator("#feedback")).to_contain_text("Ready to play")
    assert shown(page) == ["r7 j b7", "k1 k2 j"]


def test_the_end_of_a_round_against_a_bot_to_the_score(sit, visit, monkeypatch):
    monkeypatch.setattr(game, "BOT_SECONDS", 0)
    state = rk.GameState.deal(2, seed=7, first=0)
    while min(map(len, state.racks)) > 5 or state.current:  # the first turns would only take longer
        state = state.apply(bots.greedy(state.view(state.current)))
    (me,) = sit(state, people=1)
    page = visit(me)
    while page.locator("#result").is_hidden():
        turn = page.get_attribute("#game", "data-turn")
        page.click("#hint")
        expect(page.locator("#feedback")).not_to_contain_text("Looking for a play")
        if page.is_visible("#hint-accept"):
            page.click("#hint-accept")
            page.click("#play")
        else:
            page.click("#draw")
        page.wait_for_selector(
            f'#game:not([data-turn="{turn}"]) :is(#hint[aria-disabled=false], #result:not([hidden]))'
        )
    view = me.get()
    assert view["turn"] > len(state.log) + 2
    mine, theirs = view["result"]["scores"]
    assert 0 in view["rack_sizes"]
    expect(page.locator("#scores b")).to_have_text([f"You: {mine:+}", f"Bot 2: {theirs:+}"])
    expect(page.locator("#scores .tile")).to_have_count(sum(view["rack_sizes"]))
    expect(page.locator("#blocked")).to_be_hidden()


def test_an_unknown_token_leads_to_the_start(visit, client):
    page = visit(Seat(client, "unknown"))
    expect(page.locator("#start")).to_be_visible()
    expect(page.locator("#deal-problem")).to_have_text("No seat has this token")


@pytest.mark.parametrize(
    "fail", [lambda route: route.abort(), lambda route: route.fulfill(status=500)], ids=["down", "500"]
)
def test_a_drag_made_while_the_server_is_away_is_sent_later(sit, visit, fail):
    me, _ = sit(position())
    page = visit(me)
    page.route("**/api/*", fail)
    by_mouse(page, tile(page, "r10"), page.locator("#slot-new"))
    expect(page.locator("#trouble")).to_contain_text("does not answer")
    assert shown(page) == ["r10"]
    page.unroute("**/api/*")
    expect(page.locator(".row.invalid")).to_have_count(1)
    expect(page.locator("#trouble")).to_be_hidden()
    assert words(me.get()["rows"]) == ["r10"]


@pytest.mark.parametrize("has_seat", [False, True])
def test_a_failed_first_request_is_explained_and_tried_again(sit, visit, has_seat):
    page = visit(sit(position())[0] if has_seat else None)
    page.route("**/api/*", lambda route: route.abort())
    page.reload()
    expect(page.locator("#trouble")).to_contain_text("does not answer")
    page.unroute("**/api/*")
    expect(page.locator("#game" if has_seat else "#start")).to_be_visible()
    expect(page.locator("#trouble")).to_be_hidden()


def test_text_stays_text(sit, visit):
    markup = "<b id=injected>bold</b>"
    page = visit(sit(position())[0])
    for path in "board", "hints":
        page.route(f"**/api/{path}", lambda route: route.fulfill(status=422, json={"detail": markup}))
    page.click("#hint")
    page.click("#sort")
    expect(page.locator("#feedback")).to_have_text(markup)
    expect(page.locator("#notice")).to_contain_text(markup)
    expect(page.locator("#injected")).to_have_count(0)


def test_long_runs_and_a_full_rack_fit_a_phone(sit, visit):
    page = visit(sit(position("r1-13 | r1-13 | b1-13 | o1-13", "b1-13 o1-13 k5-13", others=["j"]))[0], **PHONE)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("[document.documentElement, felt, rack].every(box => box.scrollWidth <= box.clientWidth)")
    for part in ("#rack", "#leave", ".row", "#slot-new"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)


def deal(page, people, bots):
    page.get_by_label("People").fill(str(people))
    page.get_by_label("Bots").fill(str(bots))
    page.get_by_role("button", name="Deal").click()


def test_two_friends_meet_by_an_invitation(visit):
    host, heard = visit(permissions=["clipboard-read", "clipboard-write"]), []
    deal(host, 2, 0)
    expect(host.locator("#status")).to_have_text("Waiting for Player 2 to join")
    host = visit(url=host.url, permissions=["clipboard-read", "clipboard-write"])  # in another browser
    host.on("requestfinished", lambda request: heard.append(request.response()))
    expect(host.locator("#game a")).to_have_count(0)
    host.get_by_role("button", name="Copy").click()
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    link = host.evaluate("navigator.clipboard.readText()")

    guest = visit(url=link, **PHONE)
    guest.get_by_role("button", name="Join").tap()
    expect(guest.locator("#rack .tile")).to_have_count(14)
    expect(host.locator("#invitations")).to_be_hidden()
    expect(host.locator("#clock")).to_have_text("60 s")
    stored = host.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert guest.url.partition("#")[2] not in " ".join([host.content(), stored, *(each.text() for each in heard[:])])

    late = visit(url=link)
    late.get_by_role("button", name="Join").click()
    expect(late.locator("#join-problem")).to_contain_text("has been used")

    guest.on("dialog", lambda dialog: dialog.accept())
    guest.click("#leave")
    expect(host.locator("#winners")).to_have_text("You won")


def test_a_refused_deal_is_explained_beside_the_field_until_it_is_mended(visit):
    page = visit(**PHONE)
    deal(page, 1, 4)
    problem, field = page.locator("#deal-problem"), page.get_by_label("Bots")
    expect(problem).to_contain_text("from 2 to 4")
    assert 0 <= problem.bounding_box()["y"] - field.bounding_box()["y"] - field.bounding_box()["height"] < 20
    page.get_by_label("Edition").select_option("xp")
    expect(problem).to_be_hidden()
    expect(page.locator("#about")).to_contain_text("six players")


def test_a_double_click_deals_one_game_of_the_chosen_level(visit):
    page, dealt = visit(), []
    page.on("request", lambda request: request.url.endswith("/games") and dealt.append(request.post_data_json))
    page.get_by_label("Level").select_option("skilled")
    page.get_by_role("button", name="Deal").dblclick()
    expect(page.locator("#rack .tile")).to_have_count(14)
    assert [each["level"] for each in dealt] == ["skilled"]
    expect(page.locator("#facts")).to_contain_text("standard · skilled bots")


def test_resigning_while_bots_move_leads_to_a_new_game(sit, visit, clock):
    (me,) = sit(rk.GameState.deal(3, seed=7, first=1), people=1)
    page = visit(me)

    def think_it_over(dialog):
        clock.now += game.BOT_SECONDS
        dialog.accept()

    page.on("dialog", think_it_over)
    page.click("#leave")
    expect(page.locator("#seats li").first).to_have_text("You: resigned")
    page.get_by_role("button", name="New game").click()
    expect(page.locator("#start")).to_be_visible()


def ready_to_play(page):
    by_click(page, tile(page, "b4"), page.locator("#slot-0"))
    expect(page.locator("#play")).to_be_enabled()
    return page


@pytest.mark.parametrize("meanwhile", ["nothing", "it had arrived", "it is too late"])
def test_a_move_made_while_the_server_is_away(sit, visit, meanwhile):
    me, _ = sit(position("b1 b2 b3", "b4 k9", melded=True))
    page = ready_to_play(visit(me))
    page.route("**/api/*", lambda route: route.abort())
    page.click("#play")
    expect(page.locator("#trouble")).to_contain_text("Trying again")
    if meanwhile != "nothing":
        me.move("play" if meanwhile == "it had arrived" else "draw", me.get()["rows"]).raise_for_status()
    with page.expect_response("**/api/moves"):
        page.unroute("**/api/*")
    expect(page.locator("#status")).to_have_text("Player 2 to move")
    if meanwhile == "it is too late":
        expect(page.locator("#notice")).to_contain_text("Your move was not made")
    else:
        for _ in range(2):
            page.wait_for_event("requestfinished")
        expect(page.locator("#notice")).to_be_hidden()
        assert [event["move"] for event in me.get()["log"]] == ["Play"]


def test_a_hint_says_why_there_is_no_play_and_the_next_turn_opens_with_no_complaint(sit, visit):
    me, other = sit(position("b1 b2 b3", "k9", melded=True))
    page = visit(me)
    page.click("#hint")
    expect(page.locator("#feedback")).to_have_text(me.get("hints")["why_not"])
    page.click("#draw")
    expect(page.locator("#log")).to_have_text("You drew.")
    other.move("draw", turn=1).raise_for_status()
    expect(page.locator("#game")).to_have_attribute("data-turn", "2")
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("#feedback")).to_have_text("Drag a tile, or click it and then its place.")


def test_a_hint_that_is_only_looked_at_is_not_played(sit, visit, clock):
    me, _ = sit(position())
    page = visit(me)
    page.click("#hint")
    expect(page.locator(".tile.hinted")).to_have_count(3)
    expect(page.locator("#play")).to_be_disabled()
    clock.now += 60
    expect(page.locator("#log")).to_have_text("You ran out of time and drew 1 tile.")
    expect(page.locator("#feedback")).to_contain_text("Your time ran out")
    assert shown(page) == []


@pytest.mark.parametrize("screen", SCREENS)
def test_a_hint_comes_simplest_first_and_its_next_step_stays_under_the_finger(sit, visit, screen):
    me, _ = sit(position("r4-8 | b1-3", "b4 r6 k13 k13 k11 k11 o8 o8 o1 b12", melded=True))
    page = visit(me, **SCREENS[screen])
    page.click("#hint")
    expect(page.locator("#feedback")).to_contain_text("Hint for 1 tile, 1 step to go")
    place = page.locator("#hint-next").bounding_box()
    page.get_by_role("button", name="Harder").click()
    for left in "3 steps", "2 steps", "1 step":
        expect(page.locator("#feedback")).to_contain_text(f"Hint for 2 tiles, {left} to go")
        assert page.locator("#hint-next").bounding_box() == place
        page.click("#hint-next")
    page.click("#play")
    expect(page.locator("#log")).to_have_text("You laid r6 b4.")


def test_a_hint_is_followed_by_hand(sit, visit):
    me, _ = sit(position("r4-8", "r6 k13", melded=True))
    page, waiting = visit(me), []
    page.route("**/api/hints", lambda route: waiting.append(route), times=1)
    with page.expect_request("**/api/hints"):
        page.click("#hint")
    expect(page.locator("#feedback")).to_have_text("Looking for a play…")
    waiting[0].continue_()
    expect(page.locator("#feedback")).to_contain_text("2 steps to go: Move r7 r8")
    by_mouse(page, tile(page, "r7"), page.locator("#slot-new"))
    expect(page.locator("#feedback")).not_to_contain_text("Move r7 r8")
    by_mouse(page, tile(page, "r8"), page.locator("#slot-1"))
    expect(page.locator("#feedback")).to_contain_text("1 step to go: Add r6")
    page.keyboard.press("Escape")
    expect(page.locator("#hint-buttons")).to_be_hidden()
    page.keyboard.press("h")
    expect(page.locator("#feedback")).to_contain_text("1 step to go: Add r6")
    by_mouse(page, page.locator("#rack .hinted"), tile(page, "r7"))
    expect(page.locator("#feedback")).to_have_text("✓ Ready to play r6.")


@pytest.mark.parametrize(("text", "place"), [("b4", 0), ("k9", 0), ("b3", "new")], ids=["legal", "laid", "moved"])
def test_drawing_asks_before_it_throws_work_away(sit, visit, text, place):
    me, _ = sit(position("b1 b2 b3", "b4 k9", melded=True))
    page = visit(me)
    by_click(page, tile(page, text), page.locator(f"#slot-{place}"))
    for answer in "dismiss", "accept":
        assert me.get()["turn"] == 0
        assert shown(page) != ["b1 b2 b3"]
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        with page.expect_event("dialog"):
            page.click("#draw")
    expect(page.locator("#log")).to_have_text("You drew.")


def test_the_rack_keeps_the_players_order_and_marks_the_tile_just_drawn(sit, visit):
    me, _ = sit(position(rack="r1 b2 o3 k4", pool="r2 r3"))
    page = visit(me)
    by_mouse(page, tile(page, "k4"), tile(page, "r1"))
    page.click("#draw")
    expect(page.locator("[data-mark=drawn]")).to_have_attribute("data-text", "r2")
    by_click(page, tile(page, "o3"), tile(page, "b2"))  # out of turn
    page.wait_for_event("requestfinished", lambda request: request.url.endswith("/view"))
    page.reload()
    expect(page.locator("[data-mark=drawn]")).to_have_attribute("data-text", "r2")
    assert on_rack(page) == "k4 r1 o3 b2 r2"
    page.click("#sort")
    expect(page.locator("#rack .tile")).to_have_text(["1r", "2r", "2b", "3o", "4k"])


def test_a_blocked_round_says_so_and_shows_every_rack(sit, visit):
    me, _ = sit(position(rack="r1 b2", pool="").pass_turn().pass_turn())
    page = visit(me)
    expect(page.locator("#blocked")).to_be_visible()
    assert [each.get_attribute("data-text") for each in page.locator("#scores .tile").all()] == ["r1", "b2", "b7", "o9"]


def test_twist_with_each_of_its_jokers(sit, visit):
    me, _ = sit(position("b1 b2 b3 | o1 o2 o3", "jd jc jm k5 k5 r5 k9", melded=True, rules=rk.edition("twist")))
    page = visit(me)
    for text, place in [("jd", 0), ("jc", 1), ("r5", 1), ("k5", "new"), ("jm", 2), ("k5", 2)]:
        by_click(page, tile(page, text, "#rack"), page.locator(f"#slot-{place}"))
    expect(page.locator(".row > span")).to_have_text(["1 ✓ run, joker 4, 5", "2 ✓ run, joker 4", "3 ✓ run"])
    expect(page.locator("#feedback")).to_contain_text("double joker colour-change joker mirror joker")
    for name in "double joker", "colour-change joker", "mirror joker":
        expect(page.get_by_label(name)).to_be_visible()
    page.click("#play")
    expect(page.locator("#seats li").first).to_have_text("You: 1 tile")


def test_on_a_phone_a_new_set_comes_into_view_on_a_full_table(sit, visit):
    page = visit(sit(full_table(18))[0], **PHONE)
    expect(page.locator("#more")).to_contain_text("more sets")
    by_touch(page, tile(page, "r13"), page.locator("#slot-new"))
    expect(page.locator(".row.invalid")).to_be_in_viewport(ratio=1)
    assert shown(page)[18:] == ["r13"]


def test_on_a_phone_a_swipe_scrolls_the_table_and_a_held_tile_is_dragged(sit, visit):
    page = visit(sit(full_table(18))[0], **PHONE)
    before = shown(page)
    by_touch(page, tile(page, "r3"), page.locator("#slot-2"), hold=True)
    expect(page.locator(".row.invalid")).to_have_count(2)
    assert page.evaluate("felt.scrollTop") == 0
    page.tap("#reset")
    expect(page.locator(".row.invalid")).to_have_count(0)

    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)  # or a busy machine would turn the swipe into a hold
    start = point(page, tile(page, "b8"), 0.5)
    touch(page, start, {**start, "y": start["y"] - 150})()
    expect(page.locator(".row").first).not_to_be_in_viewport()
    assert shown(page) == before
    expect(page.locator("[aria-pressed=true], .ghost")).to_have_count(0)


@pytest.mark.parametrize("screen", SCREENS)
def test_nothing_covers_a_tile(sit, visit, screen):
    page = visit(sit(full_table(25))[0], **SCREENS[screen])
    covered = page.locator(".tile").evaluate_all(
        """tiles => tiles.filter(tile => {
            tile.scrollIntoView({block: "nearest"});
            const {left, right, top, bottom} = tile.getBoundingClientRect();
            const corners = [left + 3, right - 3].flatMap(x => [top + 3, bottom - 3].map(y => [x, y]));
            return corners.some(corner => !tile.contains(document.elementFromPoint(...corner)));
        }).map(tile => tile.id)"""
    )
    assert covered == []
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_few_keys_play_a_tile_on_a_full_table(sit, visit):
    me, other = sit(full_table(18))
    page = visit(me, **LAPTOP)
    page.locator("#slot-new").focus()
    for key in ["Tab", "Enter", "ArrowUp", *["ArrowRight"] * 15, "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#feedback")).to_contain_text("Ready to play r13")
    page.keyboard.press("p")
    expect(page.locator("#log")).to_have_text("You laid r13.")
    page = visit(other, **LAPTOP)
    for key in "Tab", "Tab", "ArrowDown":
        page.keyboard.press(key)
    assert outline(page.locator(":focus"))["y"] > outline(page.locator(".row").first)["y"] + 60
    page.keyboard.press("d")
    expect(page.locator("#log")).to_contain_text("You drew.")


def test_a_guest_whose_answer_was_lost_gets_the_seat_on_a_later_visit(store, client, clock, visit):
    host = Seat(client, store.create(position(), 2, "casual", clock()))
    link = str(client.base_url.join(f"/#join={host.invitations()[0]}"))
    page = visit(url=link)
    page.route("**/api/join", lambda route: (route.fetch(), route.abort()))
    page.click("#join")
    expect(page.locator("#trouble")).to_contain_text("does not answer")
    assert host.get()["waiting_for"] == []
    later = page.context.new_page()
    page.close()
    later.goto(link)
    expect(later.locator("#own")).to_be_hidden()
    later.click("#join")
    expect(later.locator("#rack .tile")).to_have_text(["7b", "9o"])


def test_a_host_is_warned_of_their_own_invitation_and_can_replace_it(visit):
    host = visit()
    deal(host, 2, 0)
    field = host.get_by_label("Invitation for Player 2")
    link, tab = field.input_value(), host.context.new_page()
    tab.goto(link)
    expect(tab.locator("#own")).to_contain_text("your own invitation")
    host.get_by_role("button", name="Invite again").click()
    expect(field).not_to_have_value(link)
    host.get_by_role("button", name="Let a bot play").click()
    expect(host.locator("#seats li").last).to_have_text("Bot 2: 14 tiles")
    expect(host.locator("#status")).not_to_contain_text("Waiting")


def test_another_players_resignation_costs_the_mover_nothing(sit, visit):
    me, _, third, fourth = sit(position("b1 b2 b3", "b4 b5 k9", melded=True, others=["b7", "o9", "o1"]), people=4)
    page = ready_to_play(visit(me))
    drag(page, tile(page, "b5"), page.locator("#slot-0"))
    third.move("resign").raise_for_status()
    page.mouse.up()
    expect(page.locator("#feedback")).to_contain_text("Ready to play b4 b5")
    page.route("**/api/moves", lambda route: (fourth.move("resign"), route.continue_()))
    page.click("#play")
    expect(page.locator("#log")).to_contain_text("You laid b4 b5.")


@pytest.mark.parametrize(
    ("across", "row"), [(-0.04, "b1 b2 k9 b3"), (1.04, "b1 b2 b3 k9"), (-2.4, "k9 b1 b2 b3"), (-1.12, "b1 k9 b2 b3")]
)
def test_a_tile_lands_where_it_is_dropped_even_between_two_or_before_the_first(sit, visit, across, row):
    page = visit(sit(position("b1 b2 b3", "k9 r1", melded=True))[0])
    by_mouse(page, tile(page, "k9"), tile(page, "b3"), across)
    expect(page.locator(".row.invalid")).to_have_count(1)
    assert shown(page) == [row]


def test_a_tile_dropped_after_the_racks_last_line_goes_last(sit, visit):
    page = visit(sit(position(rack="r1-11"))[0], **SMALL_PHONE)
    by_mouse(page, tile(page, "r1"), tile(page, "r11"), across=5)
    assert on_rack(page).endswith("r10 r11 r1")


def test_a_lifted_tile_shows_where_it_fits_and_a_drag_can_be_undone(sit, visit):
    page = visit(sit(position("r4 r5 r6 | b1 b2 b3 | r8 r9 r10", "r7 k9", melded=True))[0])
    drag(page, tile(page, "r7"), page.locator("#slot-0"))
    expect(page.locator(".fits")).to_have_text(["+", "8r"])
    page.mouse.up()
    expect(page.locator(".fits")).to_have_count(0)
    by_mouse(page, tile(page, "k9"), page.locator("#slot-1"))
    page.click("#undo")
    expect(page.locator("#feedback")).to_have_text("✓ Ready to play r7.")
    by_mouse(page, tile(page, "r4"), page.locator("#slot-rack"))
    expect(page.locator("#notice")).to_contain_text("has to stay on the table")
    page.keyboard.press("u")
    expect(page.locator("#undo")).to_be_disabled()
    assert on_rack(page) == "r7 k9"


def test_what_the_others_laid_and_moved_is_marked_and_the_other_sets_stay_put(sit, visit):
    state = position("k5 k6 k7 | o1 o2 o3 | r4-7", "k9", melded=True, others=["b7 o7 o13", "k7 o12"])
    me, second, third = sit(state, people=3)
    page = visit(me)
    places = [outline(page.locator(".row").nth(index)) for index in (0, 1)]
    page.click("#draw")
    expect(page.locator("#log")).to_have_text("You drew.")
    second.move("play", rows_of("r7 b7 o7", "r4 r5 r6", "o1 o2 o3", "k5 k6 k7"), turn=1).raise_for_status()
    expect(page.locator("#status")).to_have_text("Player 3 to move")
    assert [outline(page.locator(".row").nth(index)) for index in (0, 1)] == places
    third.move("play", rows_of("o1 o2 o3", "r7 b7 o7 k7", "k5 k6 k7", "r4 r5 r6"), turn=2).raise_for_status()
    expect(page.locator("[data-mark=laid]")).to_have_text(["7b", "7o", "7k"])
    expect(page.locator("[data-mark=moved]")).to_have_text(["7r"])
    assert shown(page) == ["k5 k6 k7", "o1 o2 o3", "r4 r5 r6", "r7 b7 o7 k7"]


@pytest.mark.parametrize("screen", SCREENS)
def test_a_long_reason_is_shown_whole_and_every_button_is_on_the_screen(sit, visit, screen):
    state = position(
        "r5 j r7 r8 r9 | b7 k7 j", "o1 o2 b1-13 k1-6", melded=True, others=["o13"] * 2 + ["o12"], pool="r1"
    )
    me, *_ = sit(state, people=4)
    me.draft(rows_of("r7 r8 r9", "o1 o2 j j", "r5", "b7 k7")).raise_for_status()
    page = visit(me, **SCREENS[screen])
    expect(page.locator("#feedback li")).to_have_count(2)
    assert page.evaluate("messages.scrollHeight <= messages.clientHeight")
    page.click("#hint")
    expect(page.locator("#hint-next")).to_be_visible()
    assert page.evaluate("messages.scrollHeight <= messages.clientHeight")
    for button in page.locator("button:visible:not(.tile, .slot)").all():
        expect(button).to_be_in_viewport(ratio=1)
        assert button.evaluate("button => button.scrollWidth <= button.clientWidth")


def test_the_keyboard_keeps_its_place_after_each_button(sit, visit):
    me, other = sit(position("b1 b2 b3", "b4 k9", melded=True))
    page = visit(me)

    def press(button, then, focused=None):
        expect(page.locator(button)).to_be_enabled()
        page.press(button, "Enter")
        expect(page.locator("#messages")).to_contain_text(then)
        expect(page.locator(focused or button)).to_be_focused()

    press("#hint", "1 step to go")
    press("#hint-next", "Ready to play")
    press("#undo", "1 step to go")
    press("#hint-accept", "Ready to play")
    press("#hint-close", "Ready to play", focused="#hint")
    press("#play", "You laid b4")
    other.move("draw", turn=1).raise_for_status()
    press("#reset", "Player 2 drew")
    press("#sort", "Player 2 drew")
    press("#draw", "You drew")


def test_the_last_turns_and_the_fixed_penalties_are_explained(sit, visit):
    me, other = sit(position(others=["b7 o9"], pool="k1", rules=rk.edition("nz-2024")))
    page = visit(other)
    me.move("draw").raise_for_status()
    expect(page.locator("#status")).to_have_text("Your last turn")
    expect(page.locator("#feedback")).to_contain_text("each player has one last turn: 2 turns to go")
    page.get_by_role("button", name="Pass").click()
    expect(page.locator("#feedback")).to_contain_text("1 turn to go")
    me.move("pass", turn=2).raise_for_status()
    expect(page.locator("#scores li")).to_contain_text(
        [
            "there was one to lay: the rack counts as a fixed penalty of 200",
            "meld: the rack counts as a fixed penalty of 100",
        ]
    )


def test_asking_for_a_new_deal(sit, visit):
    me, other = sit(position(rack="r1 r1 b2 b2 k9 k9", rules=rk.edition("nz-2024")))
    page, theirs = visit(me), visit(other)
    expect(theirs.locator("#redeal")).to_be_hidden()
    page.get_by_role("button", name="New deal").click()
    for each in page, theirs:
        expect(each.locator("#feedback")).to_contain_text("The tiles were dealt again")
        expect(each.locator("#rack .tile")).to_have_count(14)
