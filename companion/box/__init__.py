"""The box itself: its settings, network, power and health."""
