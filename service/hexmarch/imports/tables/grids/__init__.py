"""From cells to rows: where each table is, and its dice, totals and results."""
