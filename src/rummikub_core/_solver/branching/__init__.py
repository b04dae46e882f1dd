"""What the walk does not know: the joker rules and the initial meld. `optimizer.py` drives these files.

1. `cases` decides for each table joker whether it stays or is retrieved. One that stays is just a tile to the walk.
2. `guesses` puts the jokers back into the walk's sets, and asks the validator. Most searches end here.
3. `branches` splits a case whose guess was refused. Each *branch* fixes one more set, or bans jokers from one *spot*.
   `pieces` gives the jokers of such a set their roles, and `melds` lists the sets of an initial meld.
"""
