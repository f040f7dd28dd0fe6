"""The party itself: its members' hunger and exhaustion, and changes on the way."""
