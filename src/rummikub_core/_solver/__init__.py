"""The search for plays. `docs/architecture.md` follows one `solve` through it."""


def pause() -> None:
    """Do nothing, as plain Python. Compiled code has to call some, for Ctrl-C to be seen and other threads to run."""
