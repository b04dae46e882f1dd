"""Stage 3: what became of the jokers that were on the table. `docs/architecture.md` explains the search."""
