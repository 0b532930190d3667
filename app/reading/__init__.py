"""Queries, and the screen that keeps secrets out of their answers."""
