"""The bounds: two dynamic programs, which each *walk* through the numbers to find the cheapest way to lay some tiles.

Both solve a relaxation of the real problem. Jokers are wild, they are spent only where a set needs one, and no joker
rule or initial meld applies. So no legal table is cheaper than a walk's answer, and usually that answer is legal.

`plain` knows only runs, groups and plain jokers, and is the faster. `general` also knows special jokers, extra sets,
and sets on the table that have to stay whole. `protocol` has what they are asked and what they answer.
"""
