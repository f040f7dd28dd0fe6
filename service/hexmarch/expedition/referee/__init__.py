"""What only the referee may do. Each command's model is beside its handler."""
