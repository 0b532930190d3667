"""The tellings of fights. In a recap, the heading and the outcome say how one begins and ends."""

from scarbook.domain.decider import routing
from scarbook.domain.shared import fight_facts as fights
from scarbook.domain.text.english import listed
from scarbook.domain.text.phrases import alike, roll_call
from scarbook.projections.words.narration import Story
from scarbook.projections.words.recap_notes import RecapNotes
from scarbook.projections.words.tellings import deed, tell, untold


@tell.register(recap=untold)
def _(fact: fights.FightStarted, story: Story) -> None:
    story.line(f"The fight begins: {fact.name}." if fact.name else "A fight begins.")


# A recap tells only a return. A first entry is told by the sides, or by `SideTaken`.
@tell.register(recap=deed("is back in the fight", "are back in the fight"))
def _(fact: fights.FightJoined, story: Story) -> None:
    if not story.about(fights.SideTaken, fact.who):
        story.gather((fact.side, story.who(fact.who)), _joined)


def _joined(members: list[tuple[int, str]]) -> str:
    numbers = sorted({side for side, _ in members})
    sides = [listed(name for on, name in members if on == side) for side in numbers]
    if len(sides) > 1:
        return f"{' against '.join(sides)}."
    return f"{sides[0]} {'joins' if len(members) == 1 else 'join'} the fight."


def _takes_a_side(fact: fights.SideTaken, notes: RecapNotes) -> None:
    where = " on a side of their own" if fact.new_side else ""
    if fact.beside:
        where = f" beside {notes.who(min(fact.beside, key=notes.cast.mook))}"
    elif fact.against and not fact.new_side:
        where = f" against {notes.who(fact.against[0])}"
    if fact.changed:
        also = where and f", to fight{where}"
        notes.deed(fact.who, f"changes sides{also}", f"change sides{also}")
    else:
        notes.deed(fact.who, f"joins the fight{where}", f"join the fight{where}")


@tell.register(recap=_takes_a_side)
def _(fact: fights.SideTaken, story: Story) -> None:
    friends = listed(map(story.who, fact.beside))
    where = f", against {listed(map(story.who, fact.against))}" if fact.against else ""
    if friends:
        where = f", {'to that' if fact.changed else 'on the side'} of {friends}"
    elif fact.new_side:
        where = ", as a side of their own"
    does = (
        ("changes sides", "change sides") if fact.changed else ("joins the fight", "join the fight")
    )
    story.gather((story.who(fact.who), tuple(each + where for each in does)), alike)


@tell.register(recap=deed("yields", "yield"))
def _(fact: fights.FightYielded, story: Story) -> None:
    story.gather((story.who(fact.who), ("yields", "yield")), alike)


@tell.register(recap=deed("flees", "flee"))
def _(fact: fights.FightFled, story: Story) -> None:
    story.line(f"{story.who(fact.who)} flees.")


@tell.register(recap=untold)
def _(fact: fights.FightWon, story: Story) -> None:
    story.line(
        f"The GM gives the fight to {roll_call(map(story.who, fact.winners)) or 'the other side'}."
    )


@tell.register(recap=untold)
def _(fact: routing.FightPaused, story: Story) -> None:
    story.line(f"The fight is paused: {story.fight(fact.fight)}.")


@tell.register(recap=untold)
def _(fact: routing.FightResumed, story: Story) -> None:
    story.line(f"The fight goes on: {story.fight(fact.fight)}.")


@tell.register(recap=untold)
def _(fact: fights.FightEnded, story: Story) -> None:
    story.line(f"The fight is over: {story.fight(fact.fight)}.")
