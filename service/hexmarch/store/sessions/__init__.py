"""Sessions as rows: opening them, playing commands on them and reading their logs."""
