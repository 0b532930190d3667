"""Names, limits on text, and English."""
