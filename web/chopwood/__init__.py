"""How Chopwood Opera looks on a page."""
