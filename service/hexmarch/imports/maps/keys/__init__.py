"""Hex keys. Each kind of file becomes `records` of named fields, which `reader` makes hexes of."""
