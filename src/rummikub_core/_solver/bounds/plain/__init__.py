"""The walk for runs, groups and plain jokers, which answers nearly every question. It does a whole number in one move.

`grid` turns a supply into one *column* for each number, and the best way back into rows. `search` goes through the
columns from state to state, and `choices` lists what it can do at each.
"""
