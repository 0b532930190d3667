"""The story of a game session, in no particular format."""
