"""Where the table is in a grid of cells: its header, its rows, and what surrounds it."""
