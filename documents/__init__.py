"""Recaps and notes as text, for any front end: Markdown, Discord and Obsidian."""
