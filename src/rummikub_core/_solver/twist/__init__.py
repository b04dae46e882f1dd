"""The search for plays with Twist's special jokers. `optimizer` is the door.

`walk` finds the cheapest way to lay some tiles if no rule holds the jokers back, which is a bound on every legal play.
`state` has the integers that it carries, `route` its memory, and `mirrors` the moves of a set with a mirror. `rows`
turns its steps into rows, and `guesses` those into a table. If the validator refuses that, `optimizer` fixes one more
set, from `candidates`, and walks again. `newness` asks the rule on new sets about such unfinished tables.
"""
