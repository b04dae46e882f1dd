# Compiled as it is: checking a violation's fields is half the cost of refusing a turn.
