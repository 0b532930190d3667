"""Linked notes for an Obsidian vault."""
