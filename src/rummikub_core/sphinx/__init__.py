"""A Sphinx extension that draws turns and has the engine judge them at every build. It needs the ``sphinx`` extra.

Add ``"rummikub_core.sphinx"`` to ``extensions`` for the directives ``rummikub-turn``, ``rummikub-table`` and
``rummikub-rack``.
"""

try:
    import sphinx as _sphinx  # noqa: F401
except ImportError as error:
    raise ImportError("rummikub_core.sphinx needs Sphinx: install the extra, rummikub-core[sphinx]") from error

from ._directives import setup

__all__ = ["setup"]
