"""The games and the table."""
