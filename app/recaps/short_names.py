"""Giving a long name once, and then its short form, where that can mean no one else."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from scarbook.app.recaps.views import Chapter, Passage, Scene
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.words.recap_notes import Line

LONG = 12
"""In characters."""

_TITLES = re.compile(
    r"((brother|sister|father|mother|sir|dame|lord|lady|king|queen|prince|princess|duke|duchess"
    r"|count|countess|baron|baroness|captain|sergeant|general|doctor|dr|professor|master|mistress"
    r"|madam|mr|mrs|ms|saint|st|aunt|uncle|old|young|big|little|mad|black|red)\.? )+",
    re.IGNORECASE,
)
_OF_CREATURES = re.compile(r"(old|young|big|little|mad|black|red|king|queen) ", re.IGNORECASE)
_EPITHET = re.compile(r",| (?:the|of|von|van|de) ")
_WORD = re.compile(r"[\w'’-]+")


def short_form(who: CombatantView) -> str | None:
    """ "Grendle" of "Grendle the Brute". A "Giant Cave Spider" has none, unless it is a PC."""
    title = _TITLES.match(who.name)
    rest = who.name[title.end() :] if title else who.name
    first = _WORD.match(rest)
    # "Old" and "Black" begin the names of creatures too.
    is_person = who.pc or _EPITHET.search(rest) or (title and not _OF_CREATURES.match(who.name))
    if len(who.name) < LONG or not first or not is_person or who.name[-1].isdigit():
        return None
    word = first[0]
    return word if word[0].isupper() and len(word) > 2 and word not in ("The", who.name) else None


def shortened(chapter: Chapter, people: Iterable[CombatantView]) -> Chapter:
    """Only the scenes are touched, and none of the GM's own words in them."""
    people = list(people)
    uses = Counter(word for each in people for word in set(_WORD.findall(each.name)))
    short = {e.name: form for e in people if (form := short_form(e)) and uses[form] == 1}
    if not short:
        return chapter
    longest_first = sorted(short, key=len, reverse=True)
    # What is in quotes is matched so that it is passed over.
    pattern = re.compile(rf"“[^”]*”|(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    given: set[str] = set()

    def name(found: re.Match[str]) -> str:
        said = found[0] in given
        given.add(found[0])
        return short.get(found[0], found[0]) if said else found[0]

    def line(told: Line) -> Line:
        return told if told.of_names else replace(told, text=pattern.sub(name, told.text))

    def passage(told: Passage) -> Passage:
        return replace(told, lines=tuple(map(line, told.lines))) if told.voice == "story" else told

    def scene(told: Scene) -> Scene:
        return replace(
            told,
            sides=told.sides and pattern.sub(name, told.sides),
            passages=tuple(map(passage, told.passages)),
            turning_point=told.turning_point and line(told.turning_point),
            outcome=told.outcome and line(told.outcome),
        )

    return replace(chapter, scenes=tuple(map(scene, chapter.scenes)))
