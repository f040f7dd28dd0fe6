"""What a session is made of: its state, its world and the views of them."""
