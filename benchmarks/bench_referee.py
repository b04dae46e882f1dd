"""The referee page: what a first visit downloads, and its time to a first verdict over Pyodide's own start."""

import gzip
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from tests.docs import hosting

from .report import show

VISITS = 5
REFEREE = "referee.html#before=r5+j+r7+|+b1-3&rack=r6+k9&after=r5-7+|+b1-3+j"
BARE_WORKER = f"""
import {{ loadPyodide }} from "./{hosting.PYODIDE_FOLDER}/pyodide.mjs";
await loadPyodide();
postMessage("started");
"""
BARE_PAGE = """<body><script>
new Worker("bare.js", { type: "module" }).onmessage = () => (document.body.className = "started");
</script>"""


def seconds_until(browser, address, selector):
    """Time a visit with an empty cache, from the start of its navigation."""
    page = browser.new_page()
    page.goto(address)
    seen = page.wait_for_function("it => document.querySelector(it) && performance.now()", arg=selector, timeout=0)
    milliseconds = seen.json_value()
    page.close()
    return milliseconds / 1000


def show_sizes(site, requests):
    stored, compressed = Counter(), Counter()
    for path in {urlsplit(each).path for each in requests} - {"/favicon.ico"}:
        part = "Pyodide" if "pyodide" in path else "the engine" if "/engine/" in path else "the page and its theme"
        data = (site / path.lstrip("/")).read_bytes()
        for name in part, "in all":
            stored[name] += len(data)
            compressed[name] += len(gzip.compress(data, 6))
    for name, size in stored.most_common():
        show(f"Download, {name}: MB", size / 1e6)
        show("  with gzip", compressed[name] / 1e6)


def measure(site):
    (site / "bare.js").write_text(BARE_WORKER, encoding="utf-8")
    (site / "bare.html").write_text(BARE_PAGE, encoding="utf-8")
    bare, referee = [], []
    with hosting.serving(site) as server, hosting.chromium() as browser:
        for _ in range(VISITS):
            bare.append(seconds_until(browser, f"{server.home}bare.html", ".started"))
            server.requests.clear()
            referee.append(seconds_until(browser, server.home + REFEREE, "#referee-headline.own"))
        print(f"  Pyodide {hosting.PYODIDE_VERSION} in Chromium {browser.version}, medians of {VISITS} first visits")
    show_sizes(site, server.requests)
    show("Pyodide's own start, in a worker: seconds", median(bare))
    show("The referee's first verdict: seconds", median(referee))
    show("The first verdict, over Pyodide's own start", median(referee) / median(bare), at_most=2)


def main():
    with TemporaryDirectory() as folder:
        if (built := hosting.build_site(folder)).returncode:
            raise SystemExit(built.stderr)
        hosting.install_pyodide(folder)
        measure(Path(folder))


if __name__ == "__main__":
    main()
