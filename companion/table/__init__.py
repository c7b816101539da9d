"""The people, the running game, undo, timers and the referee."""
