"""Protocol SIT: a wargame for two, played with cubes on a printed sheet."""
