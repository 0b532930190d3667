"""Cutting a game session into scenes, and writing each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from scarbook.app.reading.views import Ruling
from scarbook.app.recaps import blows
from scarbook.app.recaps.cast import SceneCast, SessionCast
from scarbook.app.recaps.line_up import LineUp, LineUps
from scarbook.app.recaps.outcome import outcome, turning_bid, turning_blow
from scarbook.app.recaps.views import Passage, Scene
from scarbook.domain.decider import routing
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.state import Combatant
from scarbook.domain.shared import fight_facts as fights
from scarbook.domain.shared.combatants import Died
from scarbook.domain.text.english import listed
from scarbook.domain.text.phrases import sentence
from scarbook.projections.game import GameProjections
from scarbook.projections.views.hurts import HurtView
from scarbook.projections.words.entries import Cure
from scarbook.projections.words.recap_notes import (
    DEATHS,
    FATAL,
    FELLED,
    FOUGHT_HURT,
    SCARS,
    Blow,
    Line,
    Marks,
    RecapNotes,
    Said,
    Struck,
)
from scarbook.projections.words.tellings import entries_of, narrate, tell

PARAGRAPH = 400
"""In characters. Sentences share a paragraph up to about this length."""


@dataclass
class Run:
    """The rulings of one scene: a fight up to its end or a pause, or some time outside any."""

    early: bool
    fight: str | None
    rulings: list[Ruling] = field(default_factory=list)
    paused: bool = False
    after: int = 0
    """The position of the ruling before its first, of those that the reader sees."""
    start: LineUp | None = None
    end: LineUp | None = None
    named: dict[str, str] = field(default_factory=dict)

    def goes_on_with(self, ruling: Ruling) -> bool:
        """Not once someone has taken an alias: what they did before stays under their name."""
        return all(self.named.get(id, name) == name for id, name in ruling.names.items())

    @property
    def there_before(self) -> list[str]:
        return self.start.there if self.start else []

    @property
    def noted(self) -> set[int]:
        return {each.ruling for each in self.rulings if each.note}


def runs_of(
    rulings: Sequence[Ruling], session: int | None, wording: GameProjections, line_ups: LineUps
) -> list[Run]:
    """Fights that were played side by side are each gathered up, and told as they began."""

    def fought(ruling: Ruling) -> bool:
        staged = any("fight" in vars(fact) for fact in ruling.facts)
        return staged or (ruling.acts and bool(ruling.rolls or wording.blows(ruling.facts)))

    runs: list[Run] = []
    under_way: dict[tuple[bool, str | None], Run] = {}
    after = rulings[0].position - 1 if rulings else 0
    for ruling in rulings:
        early, fight = setting = ruling.session != session, ruling.fight_id
        for fact in ruling.facts:
            if isinstance(fact, routing.FightPaused) and (early, fact.fight) in under_way:
                under_way.pop((early, fact.fight)).paused = True
        run = under_way.get(setting)
        if not run or not (fight or (run is runs[-1] and run.goes_on_with(ruling))):
            runs.append(run := Run(early, fight, after=after))
            under_way[setting] = run
        run.rulings.append(ruling)
        run.named |= ruling.names
        after = ruling.position
    for run in runs:
        # A fight can be open while nothing of the kind goes on.
        if run.fight and any(map(fought, run.rulings)):
            run.start = line_ups.at(run.fight, run.rulings[0].position - 1)
            run.end = line_ups.at(run.fight, run.rulings[-1].position, run.named)
    return runs


@dataclass
class SceneWriter:
    """Writes the scenes of one chapter. `marks` fills up as it goes."""

    wording: GameProjections
    cast: SessionCast
    marks: Marks = field(default_factory=dict)

    def scenes(self, runs: Sequence[Run]) -> Iterator[Scene]:
        last_fight = max((index for index, run in enumerate(runs) if run.end), default=0)
        previous: Run | None = None
        for index, run in enumerate(runs):
            present = {*run.named, *run.there_before} & self.cast.people.keys()
            cast = SceneCast(self.cast, present, run.rulings[-1].position)
            notes, sides = self._notes(run, cast)
            if run.end:
                yield self._fight(run, run.end, sides, notes, cast)
            elif passages := _passages(notes, cast, run):
                heading = _interlude(previous, run.early, more_fights=index < last_fight)
                yield Scene(heading=heading, passages=passages)
            else:
                continue
            previous = run

    def _notes(self, run: Run, cast: SceneCast) -> tuple[RecapNotes, dict[str, int]]:
        """And the sides as they began, with those whom a blow drew in. A `join` is told instead."""
        notes = RecapNotes(cast, self.marks)
        sides = {who: run.start.sides[who] for who in run.there_before} if run.start else {}
        entered = set(run.start.sides if run.start else ())
        for ruling in run.rulings:
            notes.ruling = ruling.ruling
            joiners = {fact.who for fact in ruling.facts if isinstance(fact, fights.SideTaken)}
            facts: list[Event] = []
            for fact in ruling.facts:
                if isinstance(fact, fights.FightJoined):
                    returns = fact.who in entered
                    entered.add(fact.who)
                    if fact.who in joiners:
                        continue
                    if not returns:
                        sides[fact.who] = fact.side
                        continue
                if not fact.prepares or any(map(cast.party, fact.mentions())):
                    facts.append(fact)
            entered |= joiners
            self._tell(facts, notes)
            if ruling.note:
                # A die matters to the story only if the GM has said something of it.
                if ruling.rolls and not ruling.acts and not self.wording.blows(facts):
                    notes.say(" ".join(narrate(facts, cast)[:1]))
                notes.say(ruling.note, "secret_note" if ruling.preparation else "narration")
        if run.end:  # The reader may not have seen everyone join, as in an ambush.
            took_part = {*run.end.there, *(() if run.start else run.named)} - entered
            sides |= {who: side for who, side in run.end.sides.items() if who in took_part}
        return notes, sides

    def _tell(self, facts: Sequence[Event], notes: RecapNotes) -> None:
        """One ruling. A fatal blow says all that its victim's death would."""
        struck = {id(blow.fact): blow for blow in self.wording.blows(facts)}
        slain = {blow.who for blow in struck.values() if blow.weight == FATAL}
        for fact in facts:
            if blow := struck.get(id(fact)):
                notes.told.append(Struck(notes.ruling, blow))
                if blow.weight == FATAL:
                    notes.mark(DEATHS, blow.who, f"killed by {_dealer(blow, notes)}")
            elif not (isinstance(fact, Died) and fact.who in slain):
                tell.of(type(fact)).recap(fact, notes)
        self.wording.close_calls(facts, notes)
        cures = (each for each in entries_of(facts) if isinstance(each, Cure) and each.scar)
        for who, scar in dict.fromkeys((each.who, each.scar) for each in cures):
            notes.mark(SCARS, who, str(scar))

    def _who_fought_hurt(self, run: Run, notes: RecapNotes) -> None:
        """Each as they were just before they joined."""
        reader = self.cast.reader
        for ruling in run.rulings:
            joined = (fact.who for fact in ruling.facts if isinstance(fact, fights.FightJoined))
            if not (party := [who for who in joined if notes.cast.party(who)]):
                continue
            notes.ruling, before = ruling.ruling, reader.transaction.world(ruling.position - 1)
            for who in reader.viewer.combatants(before.find_all(Combatant, party), before):
                ills = (each for each in who.hurts if not each.prosthetic and not each.secret)
                if hurts := listed(dict.fromkeys(map(_in_brief, ills))):
                    notes.mark(FOUGHT_HURT, who.id, f"with {hurts}, in {ruling.fight}")

    def _fight(
        self, run: Run, end: LineUp, sides: dict[str, int], notes: RecapNotes, cast: SceneCast
    ) -> Scene:
        self._who_fought_hurt(run, notes)
        turning_point = None
        if end.fight.state == "ended":
            struck = [each for each in notes.told if isinstance(each, Struck)]
            turn = turning_blow(struck, end, cast)
            if turn is None:
                turning_point = turning_bid(notes.bids, end, cast)
            elif turn.blow.weight >= FELLED:
                turning_point = blows.in_brief(turn, cast)
            else:
                turning_point = blows.one_sentence([turn], cast)
                if turn.ruling not in run.noted:
                    notes.told.remove(turn)
        facts = [fact for ruling in run.rulings for fact in ruling.facts]
        joined = (fact.who for fact in facts if isinstance(fact, fights.FightJoined))
        fighters, players = dict.fromkeys([*sides, *joined]), self.cast.reader.players
        result = outcome(end, fighters, cast, notes.verdict, players=players, broken_off=run.paused)
        given = (fact for fact in facts if isinstance(fact, fights.FightWon))
        if notes.verdict and (won := next(given, None)):
            winners = cast.call(won.winners) or "the other side"
            result += f" The GM gives the fight to {winners}."
        known = run.start and self.cast.reader.viewer.screen.at(run.after).sees_fight(end.fight.id)
        heading = end.fight.name + ", continued" * bool(known)
        return Scene(
            heading=heading + " (before the session)" * run.early,
            passages=_passages(notes, cast, run),
            sides=against(sides, cast),
            turning_point=turning_point,
            fight=end.fight.id,
            outcome=Line(result, (run.rulings[-1].ruling,)),
        )


def _in_brief(hurt: HurtView) -> str:
    name = f"wounded {hurt.part}" if hurt.part else f"a {hurt.title}"
    return (f"“{hurt.title}”" if hurt.lasting else name) + f" (-{hurt.minus})" * bool(hurt.minus)


def _dealer(blow: Blow, notes: RecapNotes) -> str:
    if blow.by is None:
        return f"a {blow.source}"
    return notes.cast.side_of(blow.by, "", "").strip() if blow.by_side else notes.who(blow.by)


def against(sides: dict[str, int], cast: SceneCast) -> str | None:
    """The party's side comes first."""
    members: dict[int, list[str]] = {}
    for who, side in sorted(sides.items(), key=lambda each: (not cast.party(each[0]), each[1])):
        members.setdefault(side, []).append(who)
    text = " against ".join(map(cast.call, members.values()))
    return sentence(text)[: len(text)] or None


def _interlude(previous: Run | None, early: bool, more_fights: bool) -> str | None:
    if previous is None:
        return "Before the session" if early else None
    if previous.end is None:
        return "The session begins" if previous.early and not early else None
    return "Between fights" if more_fights else "Afterwards"


def _passages(notes: RecapNotes, cast: SceneCast, run: Run) -> tuple[Passage, ...]:
    struck = [each for each in notes.told if isinstance(each, Struck)]
    chosen = set(map(id, blows.worth_telling(struck, cast, run.noted)))
    told = (each for each in notes.told if isinstance(each, Said) or id(each) in chosen)
    passages: list[Passage] = []
    for voice, stretch in groupby(told, lambda e: e.voice if isinstance(e, Said) else None):
        items = list(stretch)
        lines = [each.line for each in items if isinstance(each, Said)]
        for line in lines or blows.told([each for each in items if isinstance(each, Struck)], cast):
            goes_on = voice in (None, "story") and passages and _has_room(passages[-1])
            before = passages.pop().lines if goes_on else ()
            passages.append(Passage(voice=voice or "story", lines=(*before, line)))
    return tuple(passages)


def _has_room(passage: Passage) -> bool:
    return passage.voice == "story" and sum(len(line.text) for line in passage.lines) <= PARAGRAPH
