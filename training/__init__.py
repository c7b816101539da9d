"""Makes the reader's networks. Not part of the installed package."""
