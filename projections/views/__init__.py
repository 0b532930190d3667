"""State as a reader sees it."""
