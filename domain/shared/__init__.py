"""The commands and events of every game."""
