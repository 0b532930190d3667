"""Chopwood's chances, kept apart from the rules that a GM reads."""
