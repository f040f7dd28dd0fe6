"""The phases of a day and the steps within them, which every command plays."""
