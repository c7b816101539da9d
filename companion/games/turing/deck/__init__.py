"""Our own 90 pictures, generated from a seed. People print them, so they never change."""
