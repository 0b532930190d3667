"""Recaps: the story of a game session, or of the whole campaign.

A recap is made from a `Reader` alone, so the players' has been through the GM's screen. One
session's reads that session's rulings and the people in them, however long the campaign is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scarbook.app.games import load_projections
from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import Correction, Ruling, SessionView
from scarbook.app.recaps.cast import SessionCast
from scarbook.app.recaps.corrections import correction_text
from scarbook.app.recaps.scenes import SceneWriter
from scarbook.app.recaps.views import Carried, Chapter, ListItem, Recap, RecapList
from scarbook.domain.shared.combatants import Died
from scarbook.domain.shared.fight_facts import FightPaused
from scarbook.domain.shared.sessions import DaysPassed
from scarbook.domain.text.english import counted
from scarbook.domain.text.matching import key_of, not_found
from scarbook.projections.views.combatants import CombatantView, FightView
from scarbook.projections.words.recap_notes import Mark, Marks


def recap(reader: Reader, session: int | None = None, gm: str | None = None) -> Recap:
    """One game session: by default the latest, or all play so far if none has been started.

    What is ruled between two sessions opens the later one's recap. Until that session starts, it
    is a second chapter of the earlier one's.
    """
    found, rulings = reader.chapter(session)
    corrections = reader.corrections(found.number if found else None)
    author = _Author(reader, gm)
    return author.bound(author.chapters(found, rulings, corrections), chronicle=False)


def chronicle(reader: Reader, gm: str | None = None) -> Recap:
    """The whole campaign. Each correction is listed once, beside the ruling that it corrects."""
    numbers: list[int | None] = [each.number for each in reader.sessions()] or [None]
    corrections: dict[int | None, list[Correction]] = {}
    for each in reader.corrections():
        corrections.setdefault(each.session or each.made_in or numbers[-1], []).append(each)
    author, chapters = _Author(reader, gm), list[Chapter]()
    for number in numbers:
        chapters += author.chapters(*reader.chapter(number), corrections.get(number, ()))
    return author.bound(chapters, chronicle=True)


class _Author:
    def __init__(self, reader: Reader, gm: str | None) -> None:
        self._reader = reader
        self._gm = gm
        self._gms: dict[str, str] = {}
        self._wording = load_projections(reader.system).recap_wording()

    def bound(self, chapters: Sequence[Chapter], *, chronicle: bool) -> Recap:
        reader = self._reader
        if self._gm is not None and key_of(self._gm) not in self._gms:
            raise not_found(self._gm, self._gms.values(), "Nothing in that recap was ruled by")
        return Recap(
            campaign=reader.name,
            system=reader.system,
            branch=reader.branch,
            head=reader.head,
            players=reader.players,
            chronicle=chronicle,
            chapters=tuple(chapters),
        )

    def _at_their_table(self, gm: str, rulings: list[Ruling]) -> list[Ruling]:
        """A GM's own rulings, and those of anyone else in the fights that they ran."""
        self._gms |= {key_of(each.gm): each.gm for each in rulings}
        own = {each.ruling for each in rulings if key_of(each.gm) == key_of(gm)}
        ran = {each.fight_id for each in rulings if each.ruling in own and each.acts}
        return [each for each in rulings if each.ruling in own or each.fight_id in ran]

    def chapters(
        self, session: SessionView | None, rulings: list[Ruling], corrections: Sequence[Correction]
    ) -> list[Chapter]:
        if self._gm is not None:
            rulings = self._at_their_table(self._gm, rulings)
            told = {each.ruling for each in rulings}
            corrections = [
                each
                for each in corrections
                if each.ruling in told or key_of(each.gm) == key_of(self._gm)
            ]
        if session is None:
            return [self._chapter("The story so far", None, rulings, corrections)]
        own = (index for index, each in enumerate(rulings, 1) if each.session == session.number)
        end = max(own, default=len(rulings))
        heading = f"Session {session.number}" + (f": {session.title}" if session.title else "")
        chapter = self._chapter(heading, session, rulings[:end], corrections)
        since = self._chapter(f"Since session {session.number}", None, rulings[end:], ())
        if not since.scenes:
            return [chapter]
        said = {each.state for each in chapter.carried}
        changed = tuple(each for each in since.carried if each.state not in said)
        begun = tuple(each for each in since.unfinished if each not in chapter.unfinished)
        return [chapter, replace(since, carried=changed, unfinished=begun)]

    def _chapter(
        self,
        heading: str,
        session: SessionView | None,
        rulings: Sequence[Ruling],
        corrections: Sequence[Correction],
    ) -> Chapter:
        reader, number = self._reader, session.number if session else None
        unfinished = list(self._unfinished(rulings))
        cast = SessionCast(reader, rulings, unfinished)
        writer = SceneWriter(reader, self._wording, cast, marks={}, fights=[])
        scenes, people = tuple(writer.scenes(rulings, number)), cast.people
        return Chapter(
            session=number,
            title=session.title if session else None,
            heading=heading,
            date=session.date if session else None,
            summary=_summary(rulings, len(set(writer.fights))),
            scenes=scenes,
            tallies=tuple(_tallies(writer.marks, people)),
            corrections=tuple(correction_text(each, number) for each in corrections),
            carried=tuple(self._carried(people)),
            unfinished=tuple(map(_left_as, unfinished)),
            cast=tuple(each.id for each in people if each.id in cast.names and not each.template),
        )

    def _carried(self, people: Sequence[CombatantView]) -> Iterator[Carried]:
        """The party, and whoever else took part and leaves with something to show for it."""
        for who in sorted(people, key=lambda each: not each.pc):
            if (
                who.alive
                and not who.retired
                and not who.template
                and (who.pc or who.condition or who.tags)
            ):
                opening = who.peril or f"{who.name} is {'hurt' if who.condition else 'unhurt'}."
                tags = [f"Still “{tag.text}”{' (a secret)' * tag.secret}" for tag in who.tags]
                rest = (f"{each}." for each in (*self._wording.carried(who), *tags))
                yield Carried(combatant=who, state=" ".join([opening, *rest]))

    def _unfinished(self, rulings: Sequence[Ruling]) -> Iterator[FightView]:
        paused = (f.fight for each in rulings for f in each.facts if isinstance(f, FightPaused))
        here = {each.fight_id for each in rulings}
        open_ones = self._reader.open_fights(rulings[-1].ruling) if rulings else []
        for id in dict.fromkeys([*(id for id in open_ones if id in here), *paused]):
            fight = self._reader.fight(f"@{id}", at=rulings[-1].ruling)
            if fight.state != "ended":
                yield fight


def _left_as(fight: FightView) -> str:
    if fight.state == "paused":
        return f"A fight is left unfinished: {fight.name}."
    return " ".join([f"A fight is still under way: {fight.name}.", *fight.situation])


def _summary(rulings: Sequence[Ruling], fights: int) -> str:
    facts = [fact for ruling in rulings for fact in ruling.facts]
    counts = {
        "fight": fights,
        "death": sum(isinstance(fact, Died) for fact in facts),
        "day": sum(fact.days for fact in facts if isinstance(fact, DaysPassed)),
    }
    return ", ".join(counted(number, noun) for noun, number in counts.items() if number)


def _tallies(marks: Marks, people: Sequence[CombatantView]) -> Iterator[RecapList]:
    for topic, by_who in sorted(marks.items(), key=lambda each: each[0].rank):
        marked: list[tuple[CombatantView, list[Mark]]] = [
            (who, list(by_who[who.id].values()))
            for who in sorted(people, key=lambda each: not each.pc)
            if by_who.get(who.id) and (_still_there(who) or not topic.living_only)
        ]
        if topic.most:
            marked = [(who, [max(own, key=lambda mark: mark.weight)]) for who, own in marked]
            marked.sort(key=lambda each: (not each[0].pc, -each[1][0].weight))
        entries = tuple(
            ListItem(id=who.id, name=who.name, lines=tuple(mark.line for mark in own))
            for who, own in marked[: topic.most]
        )
        if entries:
            yield RecapList(heading=topic.heading, entries=entries)


def _still_there(who: CombatantView) -> bool:
    return who.alive and (who.pc or not who.retired)
