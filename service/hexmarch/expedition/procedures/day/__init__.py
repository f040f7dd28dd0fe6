"""The day: its phases, the passing of time, and the night."""
