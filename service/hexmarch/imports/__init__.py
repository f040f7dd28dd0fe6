"""Readers for the map and table files that referees have."""
