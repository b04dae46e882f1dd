"""The turn in progress: one seat's pieces, and how they lie."""
