"""What the players may do for themselves. No order has a field for dice, terrain or a modifier."""
