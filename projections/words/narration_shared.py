"""The facts that all games share, in words."""

from collections.abc import Callable

from scarbook.domain.decider import routing
from scarbook.domain.shared import combatants, loose_dice, roster_import, sessions, tags
from scarbook.domain.shared import fight_facts as fights
from scarbook.domain.shared.groups import Absence, LeftOut
from scarbook.domain.shared.house_rules import HouseRuleChanged
from scarbook.domain.text.english import counted, listed, quoted
from scarbook.projections.views.combatants import tag_view
from scarbook.projections.views.masked import known
from scarbook.projections.words.narration import Story, tell, unsaid
from scarbook.projections.words.phrases import alike, roll_call


@tell.register
def _(fact: roster_import.RosterImported, story: Story) -> None:
    if fact.kept:
        names = listed(map(story.who, fact.kept))
        story.line(f"Already in the campaign, and left unchanged: {names}.")
    story.line(f"The roster adds {counted(fact.added, 'combatant') if fact.added else 'no one'}.")
    for what in fact.unread:
        story.line(f"Not read: {what}")
    for remark in fact.remarks:
        story.line(remark)


@tell.register
def _(fact: HouseRuleChanged, story: Story) -> None:
    story.line(f"House rule: {fact.name} is {fact.value} from now on (it was {fact.was}).")


@tell.register
def _(fact: sessions.SessionStarted, story: Story) -> None:
    title = f": {fact.title}" if fact.title else ""
    story.line(f"Session {fact.number} begins{title} ({fact.date}).")


@tell.register
def _(fact: sessions.SessionEnded, story: Story) -> None:
    story.line(f"Session {fact.number} ends.")


@tell.register
def _(fact: sessions.DaysPassed, story: Story) -> None:
    story.line(f"{counted(fact.days, 'day')} {'passes' if fact.days == 1 else 'pass'}.")


@tell.register
def _(fact: sessions.NoteWritten, story: Story) -> None:
    story.line(f"{'Secret note' if fact.secret else 'Note'}: {fact.text}")


@tell.register
def _(fact: fights.FightStarted, story: Story) -> None:
    story.line(f"The fight begins: {fact.name}." if fact.name else "A fight begins.")


@tell.register
def _(fact: fights.FightJoined, story: Story) -> None:
    if not story.about(fights.SideTaken, fact.who):
        story.gather((fact.side, story.who(fact.who)), _joined)


def _joined(members: list[tuple[int, str]]) -> str:
    numbers = sorted({side for side, _ in members})
    sides = [listed(name for on, name in members if on == side) for side in numbers]
    if len(sides) > 1:
        return f"{' against '.join(sides)}."
    return f"{sides[0]} {'joins' if len(members) == 1 else 'join'} the fight."


@tell.register
def _(fact: fights.SideTaken, story: Story) -> None:
    story.gather((story.who(fact.who), side_taken(fact, story.who)), alike)


def side_taken(fact: fights.SideTaken, who: Callable[[str], str]) -> tuple[str, str]:
    """What one is said to do, and what several are."""
    friends = listed(map(who, fact.beside))
    if fact.changed and friends:
        return f"changes sides, to that of {friends}", f"change sides, to that of {friends}"
    where = f", against {listed(map(who, fact.against))}" if fact.against else ""
    if friends or fact.new_side:
        where = f", on the side of {friends}" if friends else ", as a side of their own"
    if fact.changed:
        return f"changes sides{where}", f"change sides{where}"
    return f"joins the fight{where}", f"join the fight{where}"


@tell.register
def _(fact: fights.FightYielded, story: Story) -> None:
    story.gather((story.who(fact.who), ("yields", "yield")), alike)


@tell.register
def _(fact: fights.FightWon, story: Story) -> None:
    story.line(
        f"The GM gives the fight to {roll_call(map(story.who, fact.winners)) or 'the other side'}."
    )


@tell.register
def _(fact: fights.FightFled, story: Story) -> None:
    story.line(f"{story.who(fact.who)} flees.")


@tell.register
def _(fact: routing.FightPaused, story: Story) -> None:
    story.line(f"The fight is paused: {story.fight(fact.fight)}.")


@tell.register
def _(fact: routing.FightResumed, story: Story) -> None:
    story.line(f"The fight goes on: {story.fight(fact.fight)}.")


@tell.register
def _(fact: fights.FightEnded, story: Story) -> None:
    story.line(f"The fight is over: {story.fight(fact.fight)}.")


@tell.register
def _(fact: LeftOut, story: Story) -> None:
    story.aside((story.who(fact.who), fact.why), _left_out)


def _left_out(people: list[tuple[str, Absence | None]]) -> str:
    groups = (
        roll_call(name for name, own in people if own == why) + (f" ({why})" if why else "")
        for why in dict.fromkeys(why for _, why in people)
    )
    return f"Left out: {'; '.join(groups)}."


@tell.register
def _(fact: tags.Tagged, story: Story) -> None:
    what = f"tagged: {tag_view(fact.tag).description}"
    story.gather((story.who(fact.who), (f"is {what}", f"are {what}")), alike)


@tell.register
def _(fact: tags.Untagged | tags.TagExpired, story: Story) -> None:
    if getattr(fact, "why", None) != "dead":
        what = f"no longer {quoted(fact.tag.text)}{' (secret)' * fact.tag.secret}"
        story.aside((story.who(fact.who), (f"is {what}", f"are {what}")), alike)


tell.register(tags.TagAged, unsaid)


@tell.register
def _(fact: tags.TagRecalled, story: Story) -> None:
    # It is still here only if the wording of their roll had no place for it.
    if story.about(tags.TagRecalled, fact.who) and not story.about(combatants.Died, fact.who):
        story.aside(story.roller(fact.who), _reminders)


def _reminders(rollers: list[str]) -> str:
    return f"Remember: {listed(rollers)}."


tell.register(loose_dice.LooseDieRolled, unsaid)


@tell.register
def _(fact: loose_dice.DiceTotalled, story: Story) -> None:
    rolls = f"{story.roller(fact.who)} {'secretly ' * fact.secret}rolls"
    if not known(fact.total):
        story.line(f"{rolls} some dice.")
        return
    faces = [die.face for die in story.about(loose_dice.LooseDieRolled, fact.who)]
    dice = loose_dice.dice_notation(fact.count, fact.sides, fact.digits, fact.modifier)
    terms = " + ".join(map(str, loose_dice.read_off(faces, fact.digits)))
    terms += f" {'+-'[fact.modifier < 0]} {abs(fact.modifier)}" if fact.modifier else ""
    total = f" = {fact.total}" if " " in terms else ""
    story.line(f"{rolls} {dice}: {terms}{total}.")
