"""The built site, with Pyodide's npm package beside it on 127.0.0.1, and a browser that can reach nothing else."""

import contextlib
import functools
import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

from .labels import DOCS

PYODIDE_VERSION = re.search(r'PYODIDE_VERSION = "(.+)"', (DOCS / "_ext" / "referee.py").read_text("utf-8"))[1]
PYODIDE_FOLDER = "node_modules/pyodide"
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")


def build_site(folder):
    setting = f"referee_pyodide={PYODIDE_FOLDER}"
    command = [sys.executable, "-m", "sphinx", "-q", "-W", "--keep-going", "-D", setting, str(DOCS), str(folder)]
    return subprocess.run(command, capture_output=True, text=True)


def install_pyodide(folder):
    options = ["--prefix", str(folder), "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"]
    subprocess.run([shutil.which("npm"), "install", *options, f"pyodide@{PYODIDE_VERSION}"], check=True)


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.path.endswith(tuple(self.server.missing)):
            self.send_error(404)
        else:
            with contextlib.suppress(ConnectionError):  # a page may be closed while it loads
                super().do_GET()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(folder):
    """The server notes its `requests`, and lacks the files whose names end with one of `missing`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server:
        server.home, server.requests, server.missing = f"http://127.0.0.1:{server.server_port}/", [], []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextlib.contextmanager
def chromium():
    arguments = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)
