"""Telling a mistyped option from text that begins with a minus, such as "-2 to hit"."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from scarbook.domain.text.english import quoted
from scarbook.grammar.verbs import WrongUsage

LIKE_AN_OPTION = re.compile(r"(?P<dash>--|[-–—])(?P<name>[A-Za-z]\S*)")


def refuse_a_mistyped_option(word: str, flags: Iterable[str]) -> None:
    """Taken as text, `--secert` or `-secret` would show players what was to be kept from them."""
    if not (found := LIKE_AN_OPTION.match(word)):
        return
    name, by_name = found["name"][:100].lower(), {flag.lstrip("-"): flag for flag in flags}
    begun = [each for each in by_name if each.startswith(name)]
    alike = get_close_matches(name, by_name, n=1, cutoff=0.75) or begun
    if found["dash"] in ("-", "--") and found[0] == word:
        is_mistyped = found["dash"] == "--" or len(name) == 1 or bool(alike)
    else:  # It is inside quotes with more words, or a phone has made one dash of two hyphens.
        is_mistyped = name in by_name
    if is_mistyped:
        meant = f"Did you mean {by_name[alike[0]]}? " if alike else ""
        raise WrongUsage(
            f"No such option: {quoted(word)}. {meant}"
            "If it is text, give the options first, then --, then the text."
        )
