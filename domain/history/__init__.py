"""Revisions, the heads of branches, and deciding the past again."""
