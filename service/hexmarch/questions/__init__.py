"""Stateless questions about the rules, and their answers in numbers and in words."""
