"""Readers for random tables. `importing` runs the stages `formats`, `grids` and `usage`."""
