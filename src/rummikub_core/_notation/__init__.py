"""Tiles as text: the printed form, and text as people type it."""
