"""What players know, and the screen that keeps the rest from them."""
