"""What the parties of one campaign have to do with each other."""
