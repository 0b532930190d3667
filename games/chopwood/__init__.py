"""Chopwood Opera."""
