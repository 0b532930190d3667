"""Undo, amendments, branches and the audit."""
