"""The camera's child process, and the table's side of it."""
