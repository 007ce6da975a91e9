"""Reading tables: bytes to a grid of cells, the table within it, its columns, and rows to learn from."""
