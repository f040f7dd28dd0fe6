"""Maps from the files that referees have."""
