"""Carrying out commands, one at a time or from a script."""
