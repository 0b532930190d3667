"""Recaps: the story of a game session, or of the whole campaign.

A recap is made from a `Reader` alone, so the players' has been through the GM's screen. One
session's reads that session's rulings and the people in them, however long the campaign is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scarbook.app.reading.banners import in_a_whatif
from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import Ruling, SessionView
from scarbook.app.recaps.cast import SessionCast
from scarbook.app.recaps.corrections import Corrected, correction_lines, corrections
from scarbook.app.recaps.life import Life
from scarbook.app.recaps.line_up import LineUps
from scarbook.app.recaps.scenes import SceneWriter, runs_of
from scarbook.app.recaps.short import previously
from scarbook.app.recaps.short_names import shortened
from scarbook.app.recaps.views import Carried, Chapter, ListItem, Recap, RecapList
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.routing import FightPaused
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.combatants import Died, RetirementChanged, Revived
from scarbook.domain.shared.rest import DaysPassed
from scarbook.domain.text.english import capital, counted, listed
from scarbook.domain.text.matching import key_of, not_found
from scarbook.domain.text.phrases import sentence, sessions_in_words
from scarbook.projections.secrets.knowledge import Knowledge
from scarbook.projections.sql.state import PRESENT
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.words.recap_notes import Marks
from scarbook.projections.words.table import as_a_state


def recap(
    reader: Reader, session: int | None = None, gm: str | None = None, *, short: bool = False
) -> Recap:
    """One game session: by default the latest, or all play so far if none has been started.

    What is ruled between two sessions opens the later one's recap. Until that session starts, it
    is a second chapter of the earlier one's.
    """
    reader = reader.shared
    found, rulings = reader.chapter(session)
    author = _Author(reader, gm)
    corrected = corrections(reader, found.number if found else None)
    return author.bound(author.chapters(found, rulings, corrected), chronicle=False, short=short)


def chronicle(
    reader: Reader,
    gm: str | None = None,
    *,
    short: bool = False,
    sessions: int | range | None = None,
    who: str | None = None,
) -> Recap:
    """The whole campaign as one story, or some `sessions` of it, or the part that `who` had."""
    reader = reader.shared
    author, chosen = _Author(reader, gm, who), reader.session_range(sessions)
    chapters = [each for own, _ in author.sessions(chosen) for each in own]
    parts = [author.whose, chosen and capital(sessions_in_words(chosen))]
    title = ": ".join(each for each in parts if isinstance(each, str)) or None
    if not chapters:
        raise Refusal(f"There is nothing to tell. {title} has no ruling in it.")
    return author.bound(chapters, chronicle=True, short=short, title=title)


def each_session(reader: Reader) -> Iterator[tuple[Recap, list[Ruling]]]:
    """The whole campaign a session at a time, each with the rulings that it tells."""
    author = _Author(reader, None)
    for chapters, rulings in author.sessions(None):
        yield author.bound(chapters, chronicle=False, short=False), rulings


class _Author:
    def __init__(self, reader: Reader, gm: str | None, who: str | None = None) -> None:
        self._reader = reader
        self._life = None if who is None else Life(reader, who)
        self.whose = self._life and self._life.title
        self._gm = gm
        self._gms: dict[str, str] = {}
        self._wording = reader.viewer.projections
        self._line_ups = LineUps(reader)
        self._people: dict[str, CombatantView] = {}
        self._latest: Chapter | None = None
        self._end = 0
        """The position of the last ruling that is told."""

    def sessions(self, sessions: range | None) -> Iterator[tuple[list[Chapter], list[Ruling]]]:
        """Each correction is listed once: beside its ruling if that is told, else where made."""
        reader = self._reader
        latest = reader.world.table.sessions or None
        numbers = sessions or (range(1, latest + 1) if latest else [None])
        corrected: dict[int | None, list[Corrected]] = {}
        for each in corrections(reader, None):
            made = each.correction
            is_told = made.session and made.session in numbers
            corrected.setdefault(made.session if is_told else made.made_in or latest, []).append(
                each
            )
        for number in numbers:
            session, rulings = reader.chapter(number)
            yield self.chapters(session, rulings, corrected.get(number, ())), rulings

    def bound(
        self, chapters: Sequence[Chapter], *, chronicle: bool, short: bool, title: str | None = None
    ) -> Recap:
        reader, people = self._reader, self._people
        if self._gm is not None and key_of(self._gm) not in self._gms:
            raise not_found(self._gm, self._gms.values(), "Nothing in that recap was ruled by")
        knows = Knowledge(reader.transaction, reader.world)
        knows.read_ahead(cast := dict.fromkeys(id for each in chapters for id in each.cast))
        unseen = tuple(people[id].name for id in cast if not knows.last_seen(id, self._end))
        gone = frozenset(id for id in cast if reader.players and not knows.seen(id, PRESENT))
        if short:
            whole = replace(
                chapters[0], session=None, title=None, date=None, summary="", story_dates=None
            )
            top = replace(whole, heading=title or "The story so far") if chronicle else chapters[0]
            brief = previously(chapters, self._latest or top, top, reader.name)
            chapters = [replace(brief, cast=tuple(people))]
        return Recap(
            campaign=reader.name,
            system=reader.system,
            game=reader.game,
            branch=reader.branch,
            head=reader.head,
            players=reader.players,
            chronicle=chronicle and not short,
            chapters=tuple(shortened(e, (people[id] for id in e.cast)) for e in chapters),
            title=None if short else title,
            short=short,
            whatif=in_a_whatif(reader),
            unseen=unseen,
            gone=gone,
        )

    def _at_their_table(self, gm: str, rulings: list[Ruling]) -> list[Ruling]:
        """A GM's own rulings, and those of anyone else in the fights that they ran."""
        self._gms |= {key_of(each.gm): each.gm for each in rulings}
        own = {each.ruling for each in rulings if key_of(each.gm) == key_of(gm)}
        ran = {each.fight_id for each in rulings if each.ruling in own and each.acts}
        return [each for each in rulings if each.ruling in own or each.fight_id in ran]

    def chapters(
        self, session: SessionView | None, rulings: list[Ruling], corrected: Sequence[Corrected]
    ) -> list[Chapter]:
        if self._gm is not None:
            self._line_ups.forget()
            rulings = self._at_their_table(self._gm, rulings)
            told = {each.ruling for each in rulings}
            corrected = [
                each
                for each in corrected
                if each.correction.ruling in told or key_of(each.correction.gm) == key_of(self._gm)
            ]
        if life := self._life:
            self._line_ups.forget()
            if not (rulings := life.among(rulings)):
                return []
            told = {each.ruling for each in rulings}
            corrected = [each for each in corrected if each.correction.ruling in told]
        if session is None:
            return [self._chapter("The story so far", None, rulings, corrected)]
        own = (index for index, each in enumerate(rulings, 1) if each.session == session.number)
        end = max(own, default=len(rulings))
        heading = f"Session {session.number}" + (f": {session.title}" if session.title else "")
        chapter = self._chapter(heading, session, rulings[:end], corrected)
        since = self._chapter(f"Since session {session.number}", None, rulings[end:], ())
        if not since.scenes:
            return [chapter] if chapter.scenes or not self._life else []
        if self._life and not chapter.scenes:
            return [since]
        said = {each.state for each in chapter.carried}
        changed = tuple(each for each in since.carried if each.state not in said)
        begun = tuple(each for each in since.unfinished if each not in chapter.unfinished)
        return [chapter, replace(since, carried=changed, unfinished=begun)]

    def _chapter(
        self,
        heading: str,
        session: SessionView | None,
        rulings: Sequence[Ruling],
        corrected: Sequence[Corrected],
    ) -> Chapter:
        number = session.number if session else None
        facts = [fact for ruling in rulings for fact in ruling.facts]
        for fact in facts:
            if isinstance(fact, Revived | RetirementChanged) and not vars(fact).get("retired"):
                self._line_ups.returned.add(fact.who)
        runs = runs_of(rulings, number, self._wording, self._line_ups)
        cast = SessionCast(self._reader, rulings, (id for run in runs for id in run.there_before))
        writer = SceneWriter(self._wording, cast)
        self._people |= cast.people
        chapter = Chapter(
            session=number,
            title=session.title if session else None,
            heading=heading,
            date=session.date if session else None,
            summary=_summary(facts, len({run.fight for run in runs if run.end})),
            story_dates=self._dates(rulings),
            scenes=tuple(writer.scenes(runs)),
            tallies=tuple(_tallies(writer.marks, cast.people)),
            corrections=tuple(correction_lines(corrected, number)),
            carried=tuple(self._carried(cast)),
            unfinished=tuple(self._unfinished(rulings)),
            cast=tuple(id for id in cast.people if id in cast.taking_part),
            lives=tuple(text for each in corrected for text in each.lives),
        )
        chapter = self._life.own_part(chapter) if self._life else chapter
        if rulings:
            self._latest, self._end = chapter, rulings[-1].position
        return chapter

    def _dates(self, rulings: Sequence[Ruling]) -> str | None:
        reader = self._reader
        if not rulings or not reader.world.table.calendar:
            return None
        ends = rulings[0].position - 1, rulings[-1].position
        days = (reader.transaction.world(position).table.day for position in ends)
        return " to ".join(dict.fromkeys(map(reader.viewer.day, days)))

    def _carried(self, cast: SessionCast) -> Iterator[Carried]:
        """The party, and whoever else took part and leaves with something to show for it."""
        for who in sorted(cast.people.values(), key=lambda each: each.id not in cast.party):
            marked = who.id in cast.taking_part and (who.peril or who.tags or who.injuries)
            of_note = who.id in cast.party or marked
            if not who.alive or who.retired or not of_note:
                continue
            harm = self._wording.carried(who)
            if hurts := [sentence(capital(e.description)) for e in who.hurts if e.is_notable]:
                harm += hurts if harm else [f"{who.name} is hurt.", *hurts]
            tags = listed(as_a_state(tag.text, secret=tag.secret) for tag in who.tags)
            if tags:
                harm.append(f"Still {tags}." if harm else f"{who.name} is still {tags}.")
            state = " ".join(harm) or f"{who.name} is unhurt."
            yield Carried(combatant=who, state=state, unhurt=not harm)

    def _unfinished(self, rulings: Sequence[Ruling]) -> Iterator[str]:
        paused = (f.fight for each in rulings for f in each.facts if isinstance(f, FightPaused))
        here = {each.fight_id for each in rulings}
        open_ones = self._reader.open_fights(rulings[-1].ruling) if rulings else []
        for id in dict.fromkeys([*(id for id in open_ones if id in here), *paused]):
            line_up = self._line_ups.at(id, rulings[-1].position)
            if line_up and line_up.fight.state == "paused":
                yield f"A fight is left unfinished: {line_up.fight.name}."
            elif line_up and line_up.fight.state == "open":
                fight = line_up.fight
                yield " ".join([f"A fight is still under way: {fight.name}.", *fight.situation])


def _summary(facts: Sequence[Event], fights: int) -> str:
    counts = {
        "fight": fights,
        "death": sum(isinstance(fact, Died) for fact in facts),
        "day": sum(fact.days for fact in facts if isinstance(fact, DaysPassed)),
    }
    return ", ".join(counted(number, noun) for noun, number in counts.items() if number)


def _tallies(marks: Marks, people: dict[str, CombatantView]) -> Iterator[RecapList]:
    for topic, by_who in sorted(marks.items()):
        marked = [(people[id], own) for id, own in by_who.items()]
        marked = [(who, own) for who, own in marked if who.alive or not topic.living_only]
        if topic.most:
            marked = [(who, [max(own, key=lambda mark: mark.weight)]) for who, own in marked]
            marked.sort(key=lambda each: -each[1][0].weight)
        entries = tuple(
            ListItem(id=who.id, name=who.name, lines=tuple(mark.line for mark in own))
            for who, own in marked[: topic.most]
        )
        if entries:
            yield RecapList(heading=topic.heading, entries=entries)
