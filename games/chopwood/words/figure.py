"""A Chopwood body. A part's marks are a tally: one wound is a slash, and two are a cross."""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from markupsafe import Markup

from scarbook.games.chopwood.words.views import FighterView
from scarbook.games.kit import drawing
from scarbook.games.kit.drawing import HEIGHT, WIDTH, Attributes, Drawing, tag
from scarbook.games.kit.text import key_of

_STATES = ("whole", "crippled", "destroyed")
_LOOKS = (drawing.SOUND, drawing.HURT, drawing.LOST)
_LONGEST_LABEL = 12


class _Outline(NamedTuple):
    path: str
    marks: tuple[tuple[int, int, int], ...]
    """Where its wounds are marked, and how large."""


_HUMAN = {
    "head": _Outline("M60 3c9 0 15 6 15 15s-6 17-15 17-15-8-15-17 6-15 15-15z", ((60, 19, 7),)),
    "torso": _Outline("M45 40h30q7 0 6 7l-4 29 1 13H42l1-13-4-29q-1-7 6-7z", ((60, 63, 11),)),
    "arms": _Outline(
        "M22 47c3-9 15-7 13 2l-6 24-6 23c-3 9-16 6-14-3l5-24z"
        "M98 47c-3-9-15-7-13 2l6 24 6 23c3 9 16 6 14-3l-5-24z",
        ((22, 70, 6), (98, 70, 6)),
    ),
    "legs": _Outline(
        "M41 94h17l-2 31-2 28q0 4-4 4H35c-5 0-4-6 4-9l0-24z"
        "M79 94H62l2 31 2 28q0 4 4 4h15c5 0 4-6-4-9l0-24z",
        ((48, 122, 6), (72, 122, 6)),
    ),
}
_SPOTS = {
    "head": ((77, 13), (43, 13), (102, 16)),
    "torso": ((60, 86), (49, 47), (71, 47)),
    "arms": ((104, 96), (16, 96), (27, 48), (93, 48)),
    "legs": ((76, 146), (44, 146), (48, 104), (72, 104)),
}


def draw(view: FighterView) -> Drawing:
    human = sorted(map(key_of, view.parts)) == sorted(_HUMAN)
    return Drawing(
        list(starmap(_human_part, view.parts.items()) if human else _creature(view)),
        ", ".join(f"{part} {_STATES[wounds]}" for part, wounds in view.parts.items()),
        {part: _SPOTS[key_of(part)] for part in view.parts} if human else {},
    )


def _human_part(part: str, wounds: int) -> Markup:
    outline = _HUMAN[key_of(part)]
    return _part(part, wounds, outline.path, *(_mark(wounds, *spot) for spot in outline.marks))


def _creature(view: FighterView) -> Iterator[Markup]:
    """Any other body is a column of named segments. The lethal ones are pointed, and starred."""
    pitch = min(40, (HEIGHT - 2) / len(view.parts))
    half = pitch / 2 - 2.5
    top = (HEIGHT - pitch * len(view.parts)) / 2
    for row, (part, wounds) in enumerate(view.parts.items()):
        y, lethal = top + pitch * (row + 0.5), part in view.lethal_parts
        left, right = (
            f"l{side * 9} {side * half:g} {-side * 9} {side * half:g}" for side in (-1, 1)
        )
        if not lethal:
            left, right = (f"a9 {half:g} 0 0 1 0 {side * 2 * half:g}" for side in (-1, 1))
        path = f"M11 {y - half:g}H{WIDTH - 11}{right}H11{left}z"
        label, mark = _label(part, lethal, wounds, y), _mark(wounds, WIDTH - 19, y, 6)
        yield _part(part, wounds, path, *label, mark)


def _label(part: str, lethal: bool, wounds: int, y: float) -> Iterator[Markup]:
    """A long name takes two lines. It is never cut, as two parts may differ only at the end."""
    lines, size = [part + "*" * lethal], 16.0
    if len(part) > _LONGEST_LABEL and " " in part:
        spaces = (at for at, letter in enumerate(part) if letter == " ")
        middle = min(spaces, key=lambda at: abs(2 * at - len(part)))
        lines, size = [lines[0][:middle], lines[0][middle + 1 :]], 11.0
    room = WIDTH - (46 if wounds else 26)
    # No font can be measured here, so a label that might not fit is told its width.
    squeeze: Attributes = {"textLength": room, "lengthAdjust": "spacingAndGlyphs"}
    for row, text in enumerate(lines):
        yield tag(
            "text",
            text,
            x=13,
            y=y + size * (0.34 + 0.9 * (row - (len(lines) - 1) / 2)),
            font_size=size,
            font_weight=600,
            fill=drawing.INK if wounds == 1 else "currentColor",
            **(squeeze if len(text) * size * 0.6 > room else {}),
        )


def _mark(wounds: int, x: float, y: float, reach: float) -> Markup:
    return (drawing.slash if wounds == 1 else drawing.cross)(x, y, reach) if wounds else Markup()


def _part(name: str, wounds: int, path: str, *marks: Markup) -> Markup:
    shape = tag("path", d=path, stroke_width=2, **_LOOKS[wounds])
    return tag("g", shape, *marks, data_part=name, data_state=_STATES[wounds])
