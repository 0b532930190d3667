"""Keeping a spreadsheet from taking a cell for a formula, and taking the guard off again."""

import re

# Where Excel splits at semicolons, it ignores our quotes, and a cell begins after each one.
_START, _FORMULA = r"(?<![^;])", r"""(?='*\s*"*[=+\-@＝＋－＠])"""


def defused(text: str) -> str:
    return re.sub(_START + _FORMULA, "'", text)


def restored(cell: str) -> str:
    return re.sub(f"{_START}'{_FORMULA}", "", cell)
