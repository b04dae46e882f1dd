"""``rummikub play``: a person against bots."""
