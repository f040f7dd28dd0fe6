"""From a table's headings to its `use` and `when`."""
