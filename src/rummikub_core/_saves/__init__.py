"""Saves as JSON, and rules files as TOML. Only `api` is loaded with the package."""

from .api import dumps, loads

__all__ = ["dumps", "loads"]
