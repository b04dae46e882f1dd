"""What a player does on the example's page."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
PHONE_ON_ITS_SIDE = {**PHONE, "viewport": {"width": 844, "height": 340}}
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
expect.set_options(timeout=20_000)


def tile(page, text, where="#game"):
    return page.locator(f'{where} .tile[data-text="{text}"]').first


def shown(page):
    return page.locator(".row").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('.tile')].map(tile => tile.dataset.text).join(' '))"
    )


def on_rack(page):
    return " ".join(page.locator("#rack .tile").evaluate_all("tiles => tiles.map(tile => tile.dataset.text)"))


def outline(locator):
    """Measure a tile or a row. An answer from the server can draw it anew between finding it and measuring it."""
    for _ in range(20):
        if box := locator.bounding_box():
            return box
    raise AssertionError(f"{locator} is not visible")


def point(page, locator, across):
    expect(page.locator(".row:not(.valid, .invalid)")).to_have_count(0)  # until the server has answered
    box = outline(locator)
    return {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] / 2}


def drag(page, source, target, across=0.25):
    """Carry a tile by mouse, and keep hold of it."""
    start, end = point(page, source, 0.5), point(page, target, across)
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(**end, steps=3)
    expect(page.locator(".ghost")).to_be_visible()


def by_mouse(page, source, target, across=0.25):
    drag(page, source, target, across)
    page.mouse.up()


def touch(page, start, end, hold=False):
    """Put a finger down, move it, and return the function that lifts it."""
    screen = page.context.new_cdp_session(page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [start]})
    if hold:
        expect(page.locator(".ghost")).to_be_visible()
    for share in (0.25, 0.5, 1):
        at = {axis: start[axis] + share * (end[axis] - start[axis]) for axis in "xy"}
        screen.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [at]})
    return lambda: screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def by_touch(page, source, target, hold=False):
    let_go = touch(page, point(page, source, 0.5), point(page, target, 0.25), hold)
    expect(page.locator(".ghost")).to_be_visible()
    let_go()


def by_click(page, source, target):
    source.click()
    target.click()


def by_tap(page, source, target):
    source.tap()
    target.tap()


def by_keyboard(page, source, target):
    source.press("Enter")
    if target.get_attribute("id") == "slot-new":
        page.keyboard.press("n")
        return
    for key in ["ArrowUp", *["ArrowRight"] * 10]:
        if target.evaluate("target => target === document.activeElement"):
            break
        page.keyboard.press(key)
    page.keyboard.press("Space")
