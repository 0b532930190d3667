"""How a game looks on a page if it brings no look of its own."""
