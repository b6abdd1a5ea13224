"""Charts as plain data, which the window and the report each draw in their own way."""
