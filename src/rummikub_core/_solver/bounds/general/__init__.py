"""The walk for any supply: with special jokers, extra sets, and kept sets that may be added to or broken.

`state` describes the bytes that hold a state, and `grid` writes a supply into them. `search` goes from tile to tile,
with the moves of `mirrors` and `extra_sets` between two numbers. `layout` turns its steps into rows.
"""
