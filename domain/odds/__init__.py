"""Chances, found by running `decide`. No rule lives here."""
