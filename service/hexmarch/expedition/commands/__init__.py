"""What the party can be told to do. Each command's model is beside its handler."""
