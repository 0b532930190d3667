"""The read-only table view, for a TV and for phones."""
