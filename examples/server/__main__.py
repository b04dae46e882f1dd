"""Start the server: `python -m examples.server [--host ADDRESS] [--port N] [--database FILE]`."""

import argparse
import contextlib
import socket
import sqlite3
from pathlib import Path

import uvicorn

from .app import create_app
from .clock import RunningClock
from .store import Store


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m examples.server", description="Play Rummikub in a browser.")
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="ADDRESS", help="default: %(default)s, which only this computer reaches"
    )
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000; 0 takes any free port")
    parser.add_argument(
        "--database", type=Path, default="rummikub.sqlite3", metavar="FILE", help="default: %(default)s"
    )
    options = parser.parse_args()
    try:
        listener = socket.create_server((options.host, options.port))
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on port {options.port} of {options.host!r}: {error}")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits for a delayed ACK
    try:
        store = Store(options.database)
    except sqlite3.Error as error:
        parser.error(f"cannot use the database {str(options.database)!r}: {error}")
    print(f"Play at http://{options.host}:{listener.getsockname()[1]}", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(create_app(store, clock=RunningClock()), log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
