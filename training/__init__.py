"""Makes the reader's three networks. Not part of the installed package."""
