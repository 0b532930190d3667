"""Refusals in the console's words. The rules name commands and flags, which a tap never saw."""

import re
from collections.abc import Container

_BUTTONS = {
    "add": "Add",
    "drop": "Drop",
    "edit": "Edit",
    "end": "End fight",
    "fight": "Start a fight",
    "flee": "Flee",
    "give": "Give",
    "heal": "Heal",
    "hit": "Hit",
    "initiative": "Initiative",
    "join": "Join",
    "repair": "Repair",
    "resume": "Resume",
    "reveal": "Reveal",
    "revive": "Revive",
    "session": "Session",
    "settle": "Settle",
    "throw": "Throw tokens",
    "unretire": "Bring back",
    "wake": "Wake",
    "wear": "Wear",
}
_TYPED = re.compile(r"`([\w-]+)[^`]*`|(?<!\S)--([a-z-]+)(?: [A-Z]+\b)?")
_EXAMPLE = re.compile(r": `[^`]+`(?=\.)")


def in_the_consoles_words(refusal: str, *, player: bool) -> str:
    """The cause always stays. A way on stays if it is one that this screen has."""
    cause, *ways_on = re.split(r"(?<=[.?])\s+(?=[A-Z`-])", refusal)
    cause = _EXAMPLE.sub("", cause)
    usable = (each for each in ways_on if not _names_a_command(each, () if player else _BUTTONS))
    return _TYPED.sub(_as_a_button, " ".join([cause, *usable]))


def _names_a_command(sentence: str, but: Container[str]) -> bool:
    return "--help" in sentence or any(each[1] not in but for each in _TYPED.finditer(sentence))


def _as_a_button(found: re.Match[str]) -> str:
    word = (found[1] or found[2]).strip("-")
    return f"“{_BUTTONS.get(word, word.replace('-', ' ').capitalize())}”"
