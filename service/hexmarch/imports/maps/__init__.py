"""Readers for map files. `importing.import_map` is the entry point."""
