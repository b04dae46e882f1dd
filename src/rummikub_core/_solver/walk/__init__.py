"""The walk over the numbers: the cheapest way to lay some tiles when jokers are wild and no rule holds them back.

`grid` is the door. It turns a *supply*, the fewest and the most copies of each tile to lay, into one *column* for each
number. `search` walks the columns from state to state, and `choices` lists what it can do at each. The *cost* is the
weight lost to *misses*: wanted tiles left on the rack, and unwanted ones laid. The sets come out as `strips`.
"""
