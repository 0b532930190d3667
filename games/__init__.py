"""The games, a folder each, and the kit that they are made from."""
