"""Reading files within a limit, and writing them so that a crash leaves the old one whole."""

from __future__ import annotations

import errno
import os
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import TypeVar

from .._errors import RummikubError
from .._game.record import Record
from .._guards import printable
from .._saves import dumps, loads
from .._saves.limits import MAX_BYTES

T = TypeVar("T")

_LONGEST_NAME = 200


def show_name(path: str) -> str:
    """Quote a file's name for a message."""
    return f"'{printable(path, _LONGEST_NAME)}'"


def read_bytes(path: str) -> bytes:
    """Read a file, which may be endless."""
    with _explained("read", path), open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise RummikubError(f"{show_name(path)} is larger than the limit of {MAX_BYTES // 10**6} MB")
    return data


def parse(path: str, data: bytes, reader: Callable[[bytes], T]) -> T:
    """Interpret what a file holds, and name the file in any error."""
    try:
        return reader(data)
    except RummikubError as error:
        raise RummikubError(f"{show_name(path)}: {error}") from None


def record_from(data: bytes) -> Record:
    """Read a record from what its file holds."""
    return loads(data, Record)


def record_bytes(record: Record) -> bytes:
    """Give what a record's file holds."""
    return f"{dumps(record).rstrip()}\n".encode()


def replace(path: str, data: bytes) -> None:
    """Change what a file holds, wholly or not at all."""
    with _explained("write", path):
        _replace(path, data)


def create(path: str, data: bytes) -> None:
    """Write a file, unless its name is taken."""
    with _explained("write", path):
        _create(path, data)


def create_numbered(stem: str, data: bytes) -> str:
    """Write the first of ``stem-1.json``, ``stem-2.json`` and so on that is free, and return its name."""
    numbers = count(1)
    while True:
        path = f"{stem}-{next(numbers)}.json"
        with _explained("write", path), suppress(FileExistsError):
            _create(path, data)
            return path


@contextmanager
def _explained(verb: str, path: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError is for a name that no file can have
        reason = getattr(error, "strerror", None) or "That is not a file name"
        raise RummikubError(f"Cannot {verb} {show_name(path)}: {reason}") from None


def _create(path: str, data: bytes) -> None:
    open(path, "xb").close()  # claims the name, even against a program that starts at the same moment
    try:
        _replace(path, data)
    except BaseException:
        os.unlink(path)
        raise


def _replace(path: str, data: bytes) -> None:
    target = os.path.realpath(path)  # a link stays a link
    mode = stat.S_IMODE(os.stat(target).st_mode)
    if not mode & stat.S_IWUSR:  # a rename would not ask
        raise PermissionError(errno.EACCES, "The file is read-only")
    folder = os.path.dirname(target)
    descriptor, temporary = tempfile.mkstemp(dir=folder, prefix=".rummikub-", suffix=".tmp")
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        with suppress(OSError):  # not every file system has modes
            os.chmod(temporary, mode)
        os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
    _sync_folder(folder)


def _sync_folder(folder: str) -> None:
    """Make a rename outlast a power cut, on the systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
