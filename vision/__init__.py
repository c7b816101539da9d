"""Image in, cubes out. Imports nothing else of ours."""
