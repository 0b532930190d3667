"""The commands of an UnderWorld campaign."""
