"""How UnderWorld looks on a page."""
