"""Battlestar Galactica Résistance: Colonists fly missions, and hidden Cylons make them fail."""
