"""Routes that belong to one game. Each module here exports a `blueprint`."""
