"""The phones' pages: Flask routes, templates and static files."""
