"""Stage 3: what became of the jokers that were on the table."""
