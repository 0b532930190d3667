"""Facts in English, for the log and for recaps."""
