"""The rules of Des Robots et Des Dalles."""
