"""Des Robots et Des Dalles: secret programs on a factory floor."""
