import pytest


def quick_only(values, *quick):
    """Mark all of a test's parameters as slow, but for a few."""
    return [pytest.param(value, marks=() if value in quick else pytest.mark.slow) for value in values]
