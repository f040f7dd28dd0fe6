"""From a file to cells: a reader for each format."""
