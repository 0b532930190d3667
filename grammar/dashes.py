"""Telling a command's options from text that begins with a minus, such as "-2 to hit"."""

import re
from collections import deque
from collections.abc import Sequence
from typing import Any

from scarbook.domain.text.english import quoted

_OPTION = re.compile(r"(?P<dash>--|[-–—])(?P<name>[A-Za-z]\S*)")


def options_first(ctx: Any, words: Sequence[str]) -> list[str]:
    """The options, then `--`, then the arguments, which typer then takes as they are."""
    parameters = ctx.command.get_params(ctx)
    slots = [each for each in parameters if each.param_type_name == "argument"]
    values_taken = {
        flag: 0 if each.is_flag or each.count else each.nargs
        for each in parameters
        if each.param_type_name == "option"
        for flag in (*each.opts, *each.secondary_opts)
    }
    ends_in_text = bool(slots) and "TEXT..." in (slots[-1].metavar or "")
    options: list[str] = []
    arguments: list[str] = []
    rest = deque(words)
    while rest:
        word = rest.popleft()
        flag, has_value, _ = word.partition("=")
        # Once the text has begun, `--` is a dash in it, and a later --secret still counts.
        if word == "--" and not (ends_in_text and len(arguments) >= len(slots)):
            break
        if flag not in values_taken:
            _refuse_a_mistyped_option(ctx, flag, list(values_taken))
            arguments.append(word)
            continue
        wanted = max(values_taken[flag] - bool(has_value), 0)
        if wanted > len(rest):
            return [word, *rest]  # typer says what it lacks.
        options += [word, *(rest.popleft() for _ in range(wanted))]
    return [*options, "--", *arguments, *rest]


def _refuse_a_mistyped_option(ctx: Any, word: str, flags: Sequence[str]) -> None:
    """Taken as text, `--secert` or `-secret` would show players what was to be kept from them."""
    if not (found := _OPTION.match(word)):
        return
    from difflib import get_close_matches

    name, by_name = found["name"][:100].lower(), {flag.lstrip("-"): flag for flag in flags}
    begun = [each for each in by_name if each.startswith(name)]
    alike = get_close_matches(name, by_name, n=1, cutoff=0.75) or begun
    if found["dash"] in ("-", "--") and found[0] == word:
        is_mistyped = found["dash"] == "--" or len(name) == 1 or bool(alike)
    else:  # It is inside quotes with more words, or a phone has made one dash of two hyphens.
        is_mistyped = name in by_name
    if is_mistyped:
        meant = f"Did you mean {by_name[alike[0]]}? " if alike else ""
        ctx.fail(
            f"No such option: {quoted(word)}. {meant}"
            "If it is text, give the options first, then --, then the text."
        )
