"""Saves as JSON, and rules files as TOML."""

from .api import dumps, loads

__all__ = ["dumps", "loads"]
