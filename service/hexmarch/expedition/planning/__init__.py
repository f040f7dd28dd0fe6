"""Looking ahead, by playing the real procedures on a copy of the state."""
