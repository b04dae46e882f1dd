"""Rummikub as a Gymnasium environment: one agent against bots. It needs the ``gymnasium`` or ``pettingzoo`` extra."""

try:
    from gymnasium import register

    from ._env import RummikubEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"rummikub_core.gymnasium needs {error.name}: install the extra, rummikub-core[gymnasium]", name=error.name
    ) from error

__all__ = ["RummikubEnv"]

register("rummikub_core/Rummikub-v0", entry_point=f"{__name__}:RummikubEnv")
