"""From the text of a column's cells to numbers, dates, levels or text."""
