"""A Rummikub server on FastAPI and SQLite. It holds no rule of its own: it asks `rummikub_core`."""
