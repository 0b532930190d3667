"""A campaign as one SQLite file."""
