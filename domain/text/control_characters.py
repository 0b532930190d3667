"""Keeping a user's text from steering a terminal."""

import re

# Escapes, and the marks that turn text round, could make a user's words pass for Scarbook's.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """Text with its control characters spelled out, so that a terminal only prints it."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))
