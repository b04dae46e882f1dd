"""Runs and groups: the `Set`, the readings of a row, and why a row has none."""
