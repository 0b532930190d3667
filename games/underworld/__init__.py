"""UnderWorld."""
