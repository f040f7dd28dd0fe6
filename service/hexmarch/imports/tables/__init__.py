"""Random tables from the files that referees have."""
