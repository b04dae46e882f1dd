"""Saves as JSON, and rules files as TOML."""

from .document import dumps, loads

__all__ = ["dumps", "loads"]
