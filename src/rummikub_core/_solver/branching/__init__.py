"""Branch and bound over what the walks do not know: the joker rules, the initial meld, and where spare jokers go.

A `branch` is a table that is laid in part. `search` asks a walk for its bound, and has `guess` turn the walk's rows
into a table for the validator. Nearly every search ends there. If the validator refuses, `splits` divides the branch,
mostly by fixing one more set in each possible way. `jokers` says which table jokers come loose, and where they may go.
"""
