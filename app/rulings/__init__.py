"""Making one ruling."""
