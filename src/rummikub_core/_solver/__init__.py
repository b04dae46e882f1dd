"""The search for plays. It asks validation for the last word on every table."""
