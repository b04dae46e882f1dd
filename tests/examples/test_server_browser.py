"""The page, in a real Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import rummikub_core as rk
from examples.server import game

from .hosting import Seat, position, words

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=20_000)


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

    def visit(seat=None, **device):
        page = browser.new_page(**device)
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: urls.append(request.url))
        page.goto(f"{home}#{seat.token}" if seat else home)
        expect(page.locator("#game:visible, #start:visible")).to_have_count(1)
        return page

    yield visit
    for page in pages:
        page.close()
    assert not errors
    assert all(url.startswith(home) for url in urls)


def tile(page, text, where="#game"):
    return page.locator(f'{where} .tile[data-text="{text}"]').first


def shown(page):
    return page.locator(".row").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('.tile')].map(tile => tile.dataset.text).join(' '))"
    )


def point(page, locator, across):
    expect(page.locator(".row:not(.valid, .invalid)")).to_have_count(0)  # feedback may widen a row
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] / 2}


def by_mouse(page, source, target, across=0.25):
    start, end = point(page, source, 0.5), point(page, target, across)
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(**end, steps=3)
    expect(page.locator(".ghost")).to_be_visible()
    page.mouse.up()


def by_touch(page, source, target):
    start, end = point(page, source, 0.5), point(page, target, 0.25)
    screen = page.context.new_cdp_session(page)
    halfway = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    for kind, at in [("touchStart", start), ("touchMove", halfway), ("touchMove", end)]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
    expect(page.locator(".ghost")).to_be_visible()
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def by_click(page, source, target):
    source.click()
    target.click()


def by_tap(page, source, target):
    source.tap()
    target.tap()


def by_keyboard(page, source, target):
    source.press("Enter")
    for _ in range(40):
        if target.evaluate("target => target === document.activeElement"):
            break
        page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")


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
        page.wait_for_selector("#play:enabled, #notice:not(:empty)")
        page.click("#play:enabled" if page.is_enabled("#play") else "#draw:visible, #pass:visible")
        page.wait_for_selector(f'#game:not([data-turn="{turn}"]) :is(#hint:enabled, #result:not([hidden]))')
    view = me.get()
    mine, theirs = view["result"]["scores"]
    assert 0 in view["rack_sizes"]
    expect(page.locator("#scores li")).to_have_text([f"You: {mine:+}", f"Bot 2: {theirs:+}"])


def test_dealing_inviting_and_resigning(visit, client):
    page = visit()
    page.get_by_label("People").fill("2")
    page.get_by_label("Bots").fill("9")
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("#notice")).to_contain_text("from 2 to 4")
    page.get_by_label("Bots").fill("0")
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("#rack .tile")).to_have_count(14)
    friend = visit(Seat(client, page.get_attribute("#invites a", "href").removeprefix("#")))
    friend.on("dialog", lambda dialog: dialog.accept())
    friend.click("#resign")
    expect(page.locator("#winners")).to_have_text("You won")


def test_an_unknown_token_leads_to_the_start(visit, client):
    page = visit(Seat(client, "unknown"))
    expect(page.locator("#start")).to_be_visible()
    expect(page.locator("#notice")).to_have_text("No seat has this token")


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
    page.route("**/api/hint", lambda route: route.fulfill(status=422, json={"detail": markup}))
    page.click("#reset")
    page.click("#hint")
    expect(page.locator("#feedback")).to_have_text(markup)
    expect(page.locator("#notice")).to_have_text(markup)
    expect(page.locator("#injected")).to_have_count(0)


def test_long_runs_and_a_full_rack_fit_a_phone(sit, visit):
    page = visit(sit(position("r1-13 | r1-13 | b1-13 | o1-13", "b1-13 o1-13 k5-13", others=["j"]))[0], **PHONE)
    assert page.evaluate("[document.documentElement, felt, rack].every(box => box.scrollWidth <= box.clientWidth)")
    for part in ("#rack", "#resign", ".row", "#slot-new"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
