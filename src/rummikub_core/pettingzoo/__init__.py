"""Rummikub as a PettingZoo environment. It needs the ``pettingzoo`` extra."""

try:
    from . import rummikub_v0
except ModuleNotFoundError as error:
    raise ImportError(
        f"rummikub_core.pettingzoo needs {error.name}: install the extra, rummikub-core[pettingzoo]"
    ) from error

__all__ = ["rummikub_v0"]
