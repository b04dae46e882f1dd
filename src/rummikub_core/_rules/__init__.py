"""What a game is played by: the ruleset, the editions, the box, house rules and violations."""
