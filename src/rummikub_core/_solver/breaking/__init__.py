"""Plays that break few of the sets on the table: ``max_broken``, ``rearranging=False`` and tidy answers.

`blocks` takes each set on the table as one *block* that is kept or broken. `board` lays them out with the loose
tiles, `walk` finds the best way through its numbers with wild jokers, and `layout` turns that way into sets, which are
nearly always legal. Where they are not, `search` fixes one set after another in a *partial* table, and asks the walk
about the rest. `partial` makes the sets that could come next, `splits` chooses which of them to try, and `fates` leaves
out those that a joker rule would refuse. `tidy` raises the limit from 0 until a play's tiles can be laid, and `places`
puts the sets of an answer in order.
"""
