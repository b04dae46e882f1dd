"""The page, in a real Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import rummikub_core as rk
from examples.server import game

from .hosting import Seat, position, words
from .page import LAPTOP, PHONE, by_click, by_keyboard, by_mouse, by_tap, by_touch, on_rack, point, shown, tile, touch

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
        page = browser.new_page(**device)
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: urls.append(request.url))
        page.goto(f"{home}#{seat.token}" if seat else url)
        expect(page.locator("#game:visible, form:visible")).to_have_count(1)
        return page

    yield visit
    for page in pages:
        page.close()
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
    expect(page.locator("#log")).to_have_text("You laid b4.")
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


def test_a_round_against_a_bot_to_the_score(sit, visit, monkeypatch):
    monkeypatch.setattr(game, "BOT_SECONDS", 0)
    (me,) = sit(rk.GameState.deal(2, seed=7, first=0), people=1)
    page = visit(me)
    while page.locator("#result").is_hidden():
        turn = page.get_attribute("#game", "data-turn")
        page.click("#hint")
        page.wait_for_selector("#hint-accept:visible, #notice:not(:empty)")
        if page.is_visible("#hint-accept"):
            page.click("#hint-accept")
            page.click("#play")
        else:
            page.click("#draw:visible, #pass:visible")
        page.wait_for_selector(f'#game:not([data-turn="{turn}"]) :is(#hint:enabled, #result:not([hidden]))')
    view = me.get()
    mine, theirs = view["result"]["scores"]
    assert 0 in view["rack_sizes"]
    expect(page.locator("#scores b")).to_have_text([f"You: {mine:+}", f"Bot 2: {theirs:+}"])
    expect(page.locator("#scores .tile")).to_have_count(sum(view["rack_sizes"]))
    expect(page.locator("#blocked")).to_be_hidden()


def test_an_unknown_token_leads_to_the_start(visit, client):
    page = visit(Seat(client, "unknown"))
    expect(page.locator("#start")).to_be_visible()
    expect(page.locator("#deal-problem")).to_have_text("No seat has this token")


def test_a_drag_made_while_the_server_is_away_is_sent_later(sit, visit):
    me, _ = sit(position())
    page = visit(me)
    page.route("**/api/*", lambda route: route.abort())
    by_mouse(page, tile(page, "r10"), page.locator("#slot-new"))
    expect(page.locator("#notice")).to_contain_text("does not answer")
    page.unroute("**/api/*")
    expect(page.locator(".row.invalid")).to_have_count(1)
    expect(page.locator("#notice")).to_be_hidden()
    assert words(me.get()["rows"]) == ["r10"]


def test_text_stays_text(sit, visit):
    markup = "<b id=injected>bold</b>"
    page = visit(sit(position())[0])
    feedback = {"legal": False, "sets": [], "points_short": 0, "violations": [{"message": markup, "pieces": []}]}
    page.route("**/api/draft", lambda route: route.fulfill(json=feedback))
    page.route("**/api/hints", lambda route: route.fulfill(status=422, json={"detail": markup}))
    by_click(page, tile(page, "r10"), page.locator("#slot-new"))
    page.click("#hint")
    expect(page.locator("#feedback")).to_have_text(markup)
    expect(page.locator("#notice")).to_have_text(markup)
    expect(page.locator("#injected")).to_have_count(0)


def test_long_runs_and_a_full_rack_fit_a_phone(sit, visit):
    page = visit(sit(position("r1-13 | r1-13 | b1-13 | o1-13", "b1-13 o1-13 k5-13", others=["j"]))[0], **PHONE)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("[document.documentElement, felt, rack].every(box => box.scrollWidth <= box.clientWidth)")
    for part in ("#rack", "#resign", ".row", "#slot-new"):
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
    expect(host.locator("#invites")).to_be_hidden()
    expect(host.locator("#clock")).to_have_text("60 s")
    stored = host.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert guest.url.partition("#")[2] not in " ".join([host.content(), stored, *(each.text() for each in heard[:])])

    late = visit(url=link)
    late.get_by_role("button", name="Join").click()
    expect(late.locator("#join-problem")).to_contain_text("has been used")

    guest.on("dialog", lambda dialog: dialog.accept())
    guest.click("#resign")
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
    page.get_by_label("Level").select_option("expert")
    page.get_by_role("button", name="Deal").dblclick()
    expect(page.locator("#rack .tile")).to_have_count(14)
    assert [each["level"] for each in dealt] == ["expert"]


def test_resigning_while_bots_move_leads_to_a_new_game(sit, visit, clock):
    (me,) = sit(rk.GameState.deal(3, seed=7, first=1), people=1)
    page = visit(me)

    def think_it_over(dialog):
        clock.now += game.BOT_SECONDS
        dialog.accept()

    page.on("dialog", think_it_over)
    page.click("#resign")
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
    expect(page.locator("#notice")).to_contain_text("Your move will be sent")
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


def test_a_notice_ends_with_its_turn_and_a_turn_opens_with_no_complaint(sit, visit, clock):
    me, other = sit(position("b1 b2 b3", "k9", melded=True))
    page = visit(me)
    page.click("#hint")
    expect(page.locator("#notice")).to_contain_text("There is no play")
    clock.now += 60
    other.move("draw", turn=1).raise_for_status()
    expect(page.locator("#game")).to_have_attribute("data-turn", "2")
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("#feedback")).to_have_text("Drag a tile, or click it and then its place.")


def test_a_hint_that_is_only_looked_at_is_not_played(sit, visit, clock):
    me, _ = sit(position())
    page = visit(me)
    page.click("#hint")
    expect(page.locator(".hinted")).to_have_count(3)
    expect(page.locator("#play")).to_be_disabled()
    clock.now += 60
    expect(page.locator("#log")).to_have_text("You ran out of time and drew 1 tile.")
    assert shown(page) == []


def test_a_hint_comes_step_by_step_and_simplest_first(sit, visit):
    me, _ = sit(position("r4-8 | b1-3", "b4 r6 k13", melded=True))
    page = visit(me, **PHONE)
    page.click("#hint")
    expect(page.locator("#feedback")).to_contain_text("step 1 of 1")
    assert shown(page) == ["r4 r5 r6 r7 r8", "b1 b2 b3 b4"]
    page.get_by_role("button", name="Harder: 2 tiles").click()
    for step in 1, 2, 3:
        expect(page.locator("#feedback")).to_contain_text(f"step {step} of 3")
        page.click("#hint-next")
    page.click("#hint-accept")
    page.click("#play")
    expect(page.locator("#log")).to_have_text("You laid r6 b4.")


def test_drawing_asks_before_it_throws_a_legal_turn_away(sit, visit):
    me, _ = sit(position("b1 b2 b3", "b4 k9", melded=True))
    page = ready_to_play(visit(me))
    for answer in "dismiss", "accept":
        assert (me.get()["turn"], shown(page)) == (0, ["b1 b2 b3 b4"])
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        with page.expect_event("dialog"):
            page.click("#draw")
    expect(page.locator("#log")).to_have_text("You drew.")


def test_the_rack_keeps_the_players_order_and_marks_the_tile_just_drawn(sit, visit):
    me, _ = sit(position(rack="r1 b2 o3 k4", pool="r2 r3"))
    page = visit(me)
    by_mouse(page, tile(page, "k4"), tile(page, "r1"))
    page.click("#draw")
    expect(page.locator(".drawn")).to_have_attribute("data-text", "r2")
    by_click(page, tile(page, "o3"), tile(page, "b2"))  # out of turn
    page.reload()
    expect(page.locator(".drawn")).to_have_attribute("data-text", "r2")
    assert on_rack(page) == "k4 r1 o3 b2 r2"
    page.click("#sort")
    assert on_rack(page) == "r1 r2 b2 o3 k4"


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
    expect(page.locator(".row > span")).to_have_text(["1 ✓ run, J = 4, 5", "2 ✓ run, J = 4", "3 ✓ run"])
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

    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)  # or a busy machine would turn the swipe into a hold
    start = point(page, tile(page, "b8"), 0.5)
    touch(page, start, {**start, "y": start["y"] - 150})()
    expect(page.locator(".row").first).not_to_be_in_viewport()
    assert shown(page) == before
    expect(page.locator("[aria-pressed=true], .ghost")).to_have_count(0)


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_nothing_covers_a_tile(sit, visit, device):
    page = visit(sit(full_table(25))[0], **device)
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
    for key in ["Tab", "Tab", "Tab", "Enter", "ArrowUp", *["ArrowRight"] * 15, "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#feedback")).to_contain_text("Ready to play r13")
    page.keyboard.press("p")
    expect(page.locator("#log")).to_have_text("You laid r13.")
    page = visit(other, **LAPTOP)
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    assert page.locator(":focus").bounding_box()["y"] > page.locator(".row").first.bounding_box()["y"] + 60
    page.keyboard.press("d")
    expect(page.locator("#log")).to_contain_text("You drew.")
