"""Checking a turn. Each stage has its module, and `check` runs them in order."""
