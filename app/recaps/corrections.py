"""An amendment in a recap, told by what it means: who lives, and which wound never happened."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.stretches import standing_amendments
from scarbook.app.reading.views import Correction
from scarbook.app.recaps.views import cited
from scarbook.domain.decider.messages import Event
from scarbook.domain.decider.state import Combatant
from scarbook.domain.history.revisions import Amended, RevisionOpened
from scarbook.domain.shared.combatants import Died
from scarbook.domain.text.english import listed
from scarbook.domain.text.matching import split_series
from scarbook.projections.words.phrases import sentence, they
from scarbook.projections.words.recap_notes import FATAL
from scarbook.projections.words.recap_wording import RecapWording

MOST_WOUNDS = 3


class Corrected(NamedTuple):
    correction: Correction
    lives: list[str]
    """What it changed of who lives, in sentences."""
    wounds: list[str]


def corrections(reader: Reader, wording: RecapWording, session: int | None) -> list[Corrected]:
    """Those that stand, oldest first: all, or those made in a game session or to its rulings."""
    found: list[Corrected] = []
    for amended in standing_amendments(reader._work, session):
        made = reader._viewer.correction(amended, reader._work.log)
        sides = [each for each in (made.before, made.after) if each and each.facts]
        meaning = _Meaning(reader, wording, amended)
        lives, wounds = meaning.lives(), list(meaning.wounds())
        if lives or wounds or any(not (reader.players and each.preparation) for each in sides):
            found.append(Corrected(made, lives, wounds))
    return found[::-1]


def correction_lines(found: Sequence[Corrected], session: int | None) -> Iterator[str]:
    """`session` is the one whose recap this is. Those with nothing to say share the last line."""
    said: set[str] = set()
    small: list[int] = []
    for made, lives, wounds in found:
        news = " ".join(each for each in (*lives, *wounds) if each not in said)
        said.update(lives, wounds)
        whose = f" of session {made.session}" if made.session not in (None, session) else ""
        if news:
            yield f"{news} (#{made.ruling}{whose}{f': {made.reason}' if made.reason else ''})"
        elif made.reason:
            yield f"#{made.ruling}{whose} was corrected: {made.reason}"
        else:
            small.append(made.ruling)
    if small:
        yield f"Small corrections were made to {cited(tuple(sorted(set(small))))}."


class _Meaning:
    """Sets what the changed rulings said before against what they say now, so it stays true."""

    def __init__(self, reader: Reader, wording: RecapWording, amended: Amended) -> None:
        work, self._viewer, self._wording = reader._work, reader._viewer, wording
        numbers = {*amended.changed, *amended.dropped} - set(amended.carried)
        was = [amended.before] if amended.before else []
        revision = amended.was.revision
        while numbers and revision:
            header, _ = work.log.event(revision, RevisionOpened)
            was += [revision] * (header.number in numbers and revision != amended.before)
            revision = header.parent if header.position > amended.position else 0
        numbers |= {amended.ruling} if amended.before or amended.after else set()
        now = [place.revision for place in map(work.timeline.of, numbers) if place]
        self._was, self._now = (
            [self._viewer.facts(work.log.revision(id).facts) for id in ids] for ids in (was, now)
        )

    def lives(self) -> list[str]:
        was, now = (self._deaths(each) for each in (self._was, self._now))
        lives: dict[tuple[str, str], list[str]] = {}
        for who in self._known({**was, **now}):
            if (who.id in was) != (who.id in now):
                lives.setdefault(_life(who, dies=who.id in now), []).append(self._name(who.id))
            elif (killer := now[who.id]) and killer != was[who.id]:
                by = f"killed by {self._name(killer)} instead"
                lives.setdefault((f"was {by}", f"were {by}"), []).append(self._name(who.id))
        return [sentence(they(names, *forms)) for forms, names in lives.items()]

    def wounds(self) -> Iterator[str]:
        before, after = (self._wounds(each) for each in (self._was, self._now))
        if gone := self._told(before - after, "{}'s {}"):
            yield sentence(f"{listed(gone)} never happened")
        if new := self._told(after - before, "{} took a {}"):
            yield sentence(f"{listed(new)} {'instead' if gone else 'after all'}")

    def _known(self, ids: Iterable[str]) -> list[Combatant]:
        return self._viewer.world.find_all(Combatant, ids)

    def _name(self, who: str) -> str:
        return self._viewer.who(who)

    def _deaths(self, rulings: Iterable[Sequence[Event]]) -> dict[str, str | None]:
        return {f.who: f.killer for facts in rulings for f in facts if isinstance(f, Died)}

    def _wounds(self, rulings: Iterable[Sequence[Event]]) -> Counter[tuple[str, str]]:
        """But for those who die, or did, of whom that is news enough."""
        dying = self._deaths(self._was).keys() | self._deaths(self._now).keys()
        blows = (blow for facts in rulings for blow in self._wording.blows(facts))
        return Counter((b.who, b.wound) for b in blows if b.weight < FATAL and b.who not in dying)

    def _told(self, wounds: Counter[tuple[str, str]], form: str) -> list[str]:
        """The party's come first, and a numbered foe's are no news."""
        people = {each.id: each for each in self._known(who for who, _ in wounds)}
        told = [
            (not people[who].party, form.format(self._name(who), wound))
            for who, wound in wounds
            if who in people and (people[who].party or not split_series(self._name(who)))
        ]
        return [text for _, text in sorted(told)[:MOST_WOUNDS]]


def _life(who: Combatant, *, dies: bool) -> tuple[str, str]:
    """They may have died, or come back, in some other ruling since."""
    if dies == who.alive:
        what = "died there after all" if dies else "did not die there after all"
        return what, what
    state = "dead" if dies else "alive"
    return f"is {state} after all", f"are {state} after all"
