"""Advice for a player who is stuck. It is built on the solver's questions, and knows nothing of its insides."""
