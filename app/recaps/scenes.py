"""Cutting a game session into scenes, and finding each fight's turning point and outcome."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate, groupby

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import Ruling
from scarbook.app.recaps.cast import SessionCast
from scarbook.app.recaps.views import Line, Passage, Scene
from scarbook.domain.shared import fight_facts as fights
from scarbook.projections.views.combatants import FightView, MemberView
from scarbook.projections.words.phrases import roll_call, they
from scarbook.projections.words.recap_notes import FightResult, Marks, RecapNotes, Voice
from scarbook.projections.words.recap_wording import RecapWording

PARAGRAPH = 260
"""In characters. Rulings share a paragraph up to about this length."""
LONGEST_LINE = 700

_STAGING = (fights.FightStarted, fights.FightResumed, fights.FightEnded, fights.FightLeft)


@dataclass
class _Run:
    """The rulings of one scene: a fight up to its end or a pause, or some time outside any."""

    early: bool
    fight: str | None
    notes: RecapNotes
    rulings: list[Ruling] = field(default_factory=list)
    paused: bool = False


@dataclass
class SceneWriter:
    """Writes the scenes of one chapter. `marks` and `fights` fill up as it goes."""

    reader: Reader
    wording: RecapWording
    cast: SessionCast
    marks: Marks
    fights: list[str]

    def scenes(self, rulings: Sequence[Ruling], session: int | None) -> Iterator[Scene]:
        runs = self._runs(rulings, session)
        last_fight = max((index for index, run in enumerate(runs) if run.fight), default=0)
        previous: Scene | None = None
        for index, run in enumerate(runs):
            notes, early = run.notes, run.early
            staged = any(isinstance(fact, _STAGING) for each in run.rulings for fact in each.facts)
            if run.fight and (notes.fought or staged):
                scene = self._fight(run.fight, run.rulings, notes, broken_off=run.paused)
                if early:
                    scene = replace(scene, heading=f"{scene.heading} (before the session)")
            elif notes.told:
                heading = _interlude(previous, early, more_fights=index < last_fight)
                scene = Scene(heading=heading, passages=tuple(_passages(notes.told)))
            else:
                continue
            yield (previous := scene)

    def _runs(self, rulings: Sequence[Ruling], session: int | None) -> list[_Run]:
        """Fights that were played side by side are each gathered up, and told as they began."""
        runs: list[_Run] = []
        under_way: dict[tuple[bool, str | None], _Run] = {}
        for ruling in rulings:
            early, fight = setting = ruling.session != session, ruling.fight_id
            for fact in ruling.facts:
                if isinstance(fact, fights.FightPaused) and (early, fact.fight) in under_way:
                    under_way.pop((early, fact.fight)).paused = True
            if setting not in under_way or not (fight or under_way[setting] is runs[-1]):
                runs.append(_Run(early, fight, RecapNotes(self.cast, self.marks)))
                under_way[setting] = runs[-1]
            under_way[setting].rulings.append(ruling)
            self._note(ruling, under_way[setting].notes)
        return runs

    def _note(self, ruling: Ruling, notes: RecapNotes) -> None:
        notes.ruling, facts = ruling.ruling, ruling.facts
        # The scene opens with the sides, and a `join` is told with the side that it takes.
        if any(isinstance(fact, fights.FightStarted | fights.SideTaken) for fact in facts):
            facts = tuple(fact for fact in facts if not isinstance(fact, fights.FightJoined))
        self.wording.ruling(facts, notes)
        notes.fought |= bool(ruling.rolls)
        if ruling.note:
            notes.say(ruling.note, "narration")

    def _fight(self, id: str, run: Sequence[Ruling], notes: RecapNotes, broken_off: bool) -> Scene:
        last = run[-1].ruling
        fight = self.reader.fight(f"@{id}", at=last)
        starts = any(isinstance(fact, fights.FightStarted) for fact in run[0].facts)
        self.fights.append(id)
        sides = self._sides(fight, run)
        verdict = notes.verdict or self._verdict(fight, sides, last, broken_off)
        names = (roll_call(member.name for member in side) for side in sides)
        return Scene(
            heading=fight.name if starts else f"{fight.name}, continued",
            passages=tuple(_passages(notes.told)),
            sides=" against ".join(filter(None, names)) or None,
            turning_point=_turning_point(_swings(notes, sides, verdict.winner), verdict.winner),
            outcome=verdict.line,
        )

    def _sides(self, fight: FightView, run: Sequence[Ruling]) -> list[list[MemberView]]:
        """Those who fell or fled before this scene are no part of it."""
        here = {id for ruling in run for id in ruling.names}
        return [
            [
                replace(member, name=self.cast.names.get(member.id, member.name))
                for member in side.members
                if member.id in here or not member.fate
            ]
            for side in fight.sides
        ]

    def _verdict(
        self, fight: FightView, sides: list[list[MemberView]], last: int, broken_off: bool
    ) -> FightResult:
        """The winner is the side that the GM named, or that is left alone on the field."""
        members = [member for side in sides for member in side]
        views = self.reader.combatants([each.id for each in members if each.alive], at=last)
        down = {view.id: self.wording.down(view) for view in views}
        fates: dict[str, list[str]] = {}
        for each in members:
            if fate := each.fate or down.get(each.id):
                fates.setdefault(fate, []).append(each.name)
        losses = [
            f"{they(names, 'has', 'have')} {fate}"
            if fate in ("fled", "yielded")
            else f"{they(names, 'is', 'are')} {fate}"
            for fate, names in fates.items()
        ]
        standing = [
            [each.name for each in side if not each.fate and not down.get(each.id)]
            for side in sides
        ]
        winner, left = fight.winner, sum(map(bool, standing))
        if winner is not None and (named := standing[winner] or [m.name for m in sides[winner]]):
            result = f"{they(named, 'wins', 'win')}."
        # With a side out of the players' sight, they can't tell who holds the field.
        elif all(sides) and left == 1:
            winner = next(index for index, side in enumerate(standing) if side)
            result = f"{they(standing[winner], 'holds', 'hold')} the field."
        elif all(sides) and not any(standing):
            result = "No one is left standing."
        elif fight.state == "ended":
            standing_sides = "both sides" if len(sides) == 2 else f"{left} sides"
            result = f"It ends with {standing_sides} standing." if all(sides) else "The fight ends."
        else:
            result = "The fight is broken off." if broken_off else "The fight is not over."
        text = f"{result} {'; '.join(losses)}." if losses else result
        return FightResult(Line(text, (last,)), winner)


def _interlude(previous: Scene | None, early: bool, more_fights: bool) -> str | None:
    if previous is None:
        return "Before the session" if early else None
    if previous.outcome is None:
        return "The session begins"
    return "Between fights" if more_fights else "Afterwards"


def _swings(
    notes: RecapNotes, sides: list[list[MemberView]], winner: int | None
) -> list[tuple[Fraction, Line]]:
    """What each move was worth to the winners, or with none to the first side.

    One wound means more to a lone fighter than to a gang.
    """
    ours = winner or 0
    if notes.bids:
        return [(Fraction(1 if bid.side == ours else -1), bid.line) for bid in notes.bids]
    worth = {
        member.id: Fraction(-1 if number == ours else 1, len(side))
        for number, side in enumerate(sides)
        for member in side
    }
    blows = [(h.weight * worth[h.who], h.line) for h in notes.harms if h.who in worth]
    return blows if len(blows) > 1 else []


def _turning_point(moves: Sequence[tuple[Fraction, Line]], winner: int | None) -> Line | None:
    """The move that put the winners ahead for good. If they never trailed, their heaviest.

    Their last is the outcome, and counts only where nothing else can. With no winner, it is
    judged for the side that is ahead.
    """
    balance = sum(swing for swing, _ in moves)
    if winner is None and not balance:
        return None
    sign = -1 if winner is None and balance < 0 else 1
    swings = [sign * swing for swing, _ in moves]
    leads = list(accumulate(swings, initial=Fraction()))
    setbacks = [index for index, lead in enumerate(leads) if index and lead <= 0]
    if setbacks and leads[-1] > 0:
        return moves[setbacks[-1]][1]
    theirs = [index for index, swing in enumerate(swings) if swing > 0]
    heaviest = max(theirs[:-1] or theirs, key=lambda index: swings[index], default=None)
    return None if heaviest is None else moves[heaviest][1]


def _passages(told: Sequence[tuple[Voice, Line]]) -> Iterator[Passage]:
    for voice, run in groupby(told, lambda each: each[0]):
        lines = [line for _, line in run]
        if voice != "story":
            yield from (Passage(voice=voice, lines=(line,)) for line in lines)
            continue
        paragraph: list[Line] = []
        for line in _by_ruling(lines):
            if paragraph and sum(len(each.text) for each in (*paragraph, line)) > PARAGRAPH:
                yield Passage(voice=voice, lines=tuple(paragraph))
                paragraph = []
            paragraph.append(line)
        yield Passage(voice=voice, lines=tuple(paragraph))


def _by_ruling(lines: Sequence[Line]) -> list[Line]:
    """One ruling's sentences run on, so that it is cited once."""
    joined: list[Line] = []
    for line in lines:
        if joined and joined[-1].rulings == line.rulings and len(joined[-1].text) < LONGEST_LINE:
            line = Line(f"{joined.pop().text} {line.text}", line.rulings)
        joined.append(line)
    return joined
