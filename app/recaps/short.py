"""The "previously on": what matters most in a recap, in one Discord message."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from scarbook.app.recaps.views import Carried, Chapter, Passage, Scene
from scarbook.projections.words.recap_notes import Line

ROOM = 1750
"""In characters, once escaped. The rest of 2,000 is for headings and the banner."""
LONGEST_NOTE = 200
MOST_NOTES = 3
_LIFE, _FIGHT, _STATE, _NOTE, _BETWEEN = range(5)


class _Item(NamedTuple):
    rank: int
    """The lowest is kept first."""
    text: str
    part: Passage | Carried | str


def previously(chapters: Sequence[Chapter], now: Chapter, title: Chapter, campaign: str) -> Chapter:
    """`now` has how things stand at the end, and `title` the heading and the date."""
    story = [item for each in chapters for scene in each.scenes for item in _told(scene)]
    notes = [id(each) for each in story if each.rank == _NOTE]
    lives = dict.fromkeys(text for each in chapters for text in each.lives)
    items = [
        *(each for each in story if each.rank != _NOTE or id(each) in notes[-MOST_NOTES:]),
        *(_Item(_LIFE, text, text) for text in lives),
        *(_Item(_STATE, each.state, each) for each in now.marked),
    ]
    unfinished = now.unfinished[-1:] if sum(map(_cost, now.unfinished[-1:])) < ROOM / 4 else ()
    room = ROOM - sum(map(_cost, (title.heading, title.dateline(campaign), *unfinished)))
    kept: set[int] = set()
    # Of equals, the latest matters most.
    for index, item in sorted(enumerate(items), key=lambda each: (each[1].rank, -each[0])):
        if _cost(item.text) <= room:
            room -= _cost(item.text)
            kept.add(index)
    parts = [items[index].part for index in sorted(kept)]
    passages = tuple(each for each in parts if isinstance(each, Passage))
    return replace(
        title,
        scenes=(Scene(heading=None, passages=passages),) if passages else (),
        tallies=(),
        corrections=tuple(each for each in parts if isinstance(each, str)),
        carried=tuple(each for each in parts if isinstance(each, Carried)),
        unfinished=unfinished,
    )


def _told(scene: Scene) -> Iterator[_Item]:
    if scene.outcome:
        sides = f": {scene.sides}" if scene.sides else ""
        text = f"{scene.heading}{sides}. {scene.outcome.text}"
        yield _Item(_FIGHT, text, Passage(voice="story", lines=(Line(text),)))
    for passage in scene.passages:
        text = " ".join(line.text for line in passage.lines)
        told = replace(passage, lines=tuple(replace(each, rulings=()) for each in passage.lines))
        if passage.voice == "note" and len(text) <= LONGEST_NOTE:
            yield _Item(_NOTE, text, told)
        elif passage.voice == "story" and not scene.outcome:
            yield _Item(_BETWEEN, text, told)


def _cost(text: str) -> int:
    """The most that it can take up in any text format, with what frames it."""

    def of(letter: str) -> int:
        if letter.isalnum() or letter in " ,;'’“”()":
            return 1 + (ord(letter) > 0xFFFF)
        return 6 if letter == "@" or not letter.isprintable() else 2 + (letter in "*|`\\]")

    return sum(map(of, text)) + 10
