"""Hacker: timed runs to the bank, with cards or without."""
