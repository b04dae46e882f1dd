"""The referee in a real Chromium, and the guide's example in Node.js. Both run the site's own wheel."""

import re
import shutil
import subprocess
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from . import hosting
from .labels import DOCS

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "color_scheme": "dark"}
PATIENCE = 120_000
FREED_JOKER = {"before": "r5 j r7 | b1-3", "rack": "r6 b9 k9 o12"}
MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'
# Each judged example's link, and its verdict. A round's story comes first, and the referee has that in its picture.
EXAMPLES = """verdicts => verdicts.map(verdict => [
    verdict.querySelector(".try-it a")?.hash,
    [...verdict.querySelectorAll("p[class^=rummikub-]")].map(line => line.textContent.replaceAll("\u2019", "'")),
])"""


@pytest.fixture(scope="module")
def server(site_with_pyodide):
    with hosting.serving(site_with_pyodide) as server:
        yield server


@pytest.fixture(scope="module")
def new_page(browser, server):
    """A script's error, or a request to any other server, fails the tests."""
    errors, urls = [], []

    def new_page():
        page = browser.new_page(**PHONE)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: errors.append(error))
        page.context.on("request", lambda request: urls.append(request.url))
        return page

    yield new_page
    assert errors == []
    assert [url for url in urls if not url.startswith((server.home, "data:"))] == []


@pytest.fixture(scope="module")
def page(new_page, server):
    """The referee, reached by a link. Python takes seconds to start, so the tests share it."""
    page = new_page()
    page.goto(f"{server.home}index.html")
    (example,) = page.locator(".rummikub-verdict").evaluate_all(EXAMPLES)
    page.get_by_role("link", name="Try it").click()
    page.wait_for_url("**/referee.html#*")
    assert verdict(page) == example[1]
    return page


def verdict(page):
    page.wait_for_selector("#referee-form[aria-busy=false]")
    return page.locator("#referee-headline, #referee-reasons p").all_text_contents()


def visit(page, address="", **parts):
    """Go to an address as a link does, without loading the page again."""
    go = """address => new Promise(done => {
        history.replaceState(null, "", "#elsewhere");
        addEventListener("hashchange", () => done(), { once: true });
        location.hash = address;
    })"""
    page.evaluate(go, address or urlencode(parts))
    return verdict(page)


def position(page):
    verdict(page)
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).fragment))


def button(page, name, within="form"):
    return page.locator(f"#referee-{within}").get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("name", ["questions", "rulebook", "twist", "one-after-13", "violations"])
def test_each_try_it_link_gives_the_verdict_that_is_printed_beside_it(page, new_page, server, name):
    rules = new_page()
    del server.requests[:]
    rules.goto(f"{server.home}{name}.html")
    examples = rules.locator(".rummikub-verdict").evaluate_all(EXAMPLES)
    rules.close()
    assert [path for path in server.requests if re.search("referee|engine|pyodide", path)] == []
    assert len(examples) == (DOCS / f"{name}.md").read_text("utf-8").count("\n:expect:")
    for link, printed in examples:
        assert visit(page, link) == printed, link
        assert page.locator("#referee-rules a").count() > 0


def test_a_position_and_a_turn_by_hand(page):
    visit(page, edition="standard")
    for tile in "red 5", "joker", "red 7":
        button(page, tile, "box").tap()
    button(page, "Add to rack").tap()
    for tile in "red 6", "blue 9", "orange 1", "black 9":
        button(page, tile, "box").tap()
    button(page, "orange 1", "held").tap()
    assert position(page) == {"before": "r5 j r7", "rack": "r6 b9 k9", "edition": "standard"}

    page.get_by_label("Make the turn").tap()
    for tile, place in ("red 6", "joker"), ("joker", "New set"), ("blue 9", "Add to set 2"):
        button(page, tile).tap()
        button(page, place).tap()
    assert verdict(page)[0] == "Illegal in standard"
    expect(page.locator("#referee-rows .invalid")).to_have_accessible_name("Set 2")
    button(page, "black 9").tap()
    button(page, "Add to set 2").tap()
    assert verdict(page)[0] == "Legal in standard"
    assert position(page)["after"] == "r5 r6 r7 | j b9 k9"
    expect(page.locator("#referee-picture img")).to_have_attribute("alt", re.compile("Legal: 3 tiles played"))

    button(page, "Undo").tap()
    assert position(page)["after"] == "r5 r6 r7 | j b9"
    button(page, "Restart the turn").tap()
    assert "after" not in position(page)


def test_a_turn_by_keyboard_alone(page):
    def reach(wanted, key="Tab"):
        for _ in range(60):
            if wanted.evaluate("wanted => wanted.contains(document.activeElement)"):
                return
            page.keyboard.press(key)
        pytest.fail(f"{key} does not reach {wanted}")

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)

    visit(page, before="b1-3")
    page.get_by_label("Set up").focus()
    reach(button(page, "Add to rack"))
    press("Enter")
    reach(page.locator("#referee-box"), "Shift+Tab")
    reach(button(page, "red 1", "box"), "ArrowLeft")
    press("ArrowDown ArrowRight ArrowRight ArrowRight Space")
    assert position(page)["rack"] == "b4"

    reach(page.get_by_label("Set up"), "Shift+Tab")
    press("ArrowRight")
    reach(button(page, "blue 4"))
    press("Enter Escape")
    expect(button(page, "blue 4")).to_have_attribute("aria-pressed", "false")
    press("Enter ArrowLeft ArrowLeft Enter")
    assert verdict(page)[0] == "Legal in standard"
    assert position(page)["after"] == "b1 b2 b3 b4"
    expect(button(page, "blue 4")).to_be_focused()


def test_typing_and_picking_a_box(page):
    visit(page, **FREED_JOKER)
    page.get_by_role("textbox", name="After").press_sequentially("r5-7\nb1-3 j")
    assert verdict(page)[0] == "Illegal in standard"
    expect(page.locator("#referee-rules a")).to_have_attribute("href", "rulebook.html#rule-joker-new-set")
    page.get_by_label("Box").select_option("sabra")
    assert verdict(page)[0] == "Legal in sabra"
    page.get_by_label("First play").check()
    assert verdict(page)[0] == "Illegal as an initial meld in sabra"
    assert position(page) == FREED_JOKER | {"after": "r5-7\nb1-3 j", "first-meld": "yes", "edition": "sabra"}


def test_a_table_tile_can_be_taken_to_the_rack_and_is_refused(page):
    visit(page, before="r1-4", rack="b9", after="r1-4")
    button(page, "red 4").tap()
    button(page, "Add to rack").tap()
    assert "(table_tile_missing)" in verdict(page)[1]


def test_the_themes_own_links_leave_the_position_in_the_address(page):
    visit(page, **FREED_JOKER)
    for anchor in "#good-to-know", "#":
        visit(page, anchor)
        assert position(page) == FREED_JOKER


def test_help(page):
    visit(page, **FREED_JOKER)
    page.get_by_label("The tile to ask").select_option("o12")
    button(page, "Why not?").tap()
    expect(page.locator("#referee-help")).to_contain_text("o12", timeout=PATIENCE)
    expect(page.locator("#referee-help li")).to_have_count(0)
    button(page, "Find a play").tap()
    expect(page.locator("#referee-help")).to_contain_text("The best play lays 3 tiles: r6 b9 k9", timeout=PATIENCE)
    expect(page.locator("#referee-help li img").first).to_be_visible()
    button(page, "Lay this play").tap()
    assert verdict(page)[0] == "Legal in standard"


@pytest.mark.parametrize("part", ["before", "rack", "after", "edition", "first-meld", "pool", MARKUP])
def test_what_the_address_holds_stays_text(page, part):
    (message,) = visit(page, **{part: MARKUP}, **({"racks": "r1 | b1"} if part == "pool" else {}))
    assert "<img" in message
    expect(page.locator("#referee-headline.problem")).to_be_visible()
    assert page.evaluate("[window.ran, document.querySelector('img[src=x]')]") == [None, None]


def test_it_fits_a_phone_and_the_verdict_stays_in_sight(page):
    visit(page, before="r1-13 | b1-13 | k1-13", rack="o1-13 j j", after="r1-13 | b1-13 | k1-13 | o1-13 j")
    for mode in "Moves and scores", "Set up", "Make the turn":
        page.get_by_label(mode).check()
        verdict(page)
        right_edges = page.locator("#referee-form *").evaluate_all(
            "all => all.map(e => e.getBoundingClientRect().right)"
        )
        assert max(right_edges) <= 360
    page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")
    expect(page.locator("#referee-headline")).to_be_in_viewport()


@pytest.mark.parametrize("file", ["worker.js", ".whl", "pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip"])
def test_it_says_so_if_it_cannot_load(new_page, server, monkeypatch, file):
    monkeypatch.setattr(server, "missing", [file])
    page = new_page()
    page.goto(f"{server.home}referee.html")
    assert verdict(page)[0].startswith("The referee could not load.")
    page.close()


def test_it_shows_its_progress(new_page, server):
    page = new_page()
    page.goto(f"{server.home}referee.html")
    expect(page.locator("#referee-headline:has(progress)")).to_contain_text("Starting Python", timeout=PATIENCE)
    page.close()


def test_the_guides_example_prints_what_the_guide_says(site_with_pyodide, tmp_path):
    code, printed = re.search(
        r"```js\n(.*?)```.*?```text\n(.*?)```", (DOCS / "javascript.md").read_text("utf-8"), re.S
    ).groups()
    shutil.unpack_archive(site_with_pyodide / "_static" / "engine.zip", tmp_path)
    shutil.copytree(site_with_pyodide / "node_modules", tmp_path / "node_modules")
    (tmp_path / "turn.mjs").write_text(code, encoding="utf-8")
    done = subprocess.run(["node", "turn.mjs"], cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert (done.stdout, done.returncode) == (printed, 0), done.stderr[-2000:]
