"""A tile, and collections of tiles as counts and masks."""
