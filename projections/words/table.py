"""The tellings of what goes on around the fights: sessions, notes, tags, effects and loose dice."""

import re

from scarbook.domain.decider.events import Remark
from scarbook.domain.shared import combatants, factions, loose_dice, sessions, tags
from scarbook.domain.shared.effects import EffectApplied
from scarbook.domain.shared.groups import Absence, LeftOut
from scarbook.domain.shared.house_rules import HouseRuleChanged
from scarbook.domain.shared.notation import Notation, Term
from scarbook.domain.text.english import listed, quoted
from scarbook.domain.text.phrases import alike, roll_call
from scarbook.projections.views.combatants import tag_view
from scarbook.projections.views.masked import known
from scarbook.projections.words.narration import Story
from scarbook.projections.words.recap_notes import RecapNotes
from scarbook.projections.words.tellings import says, tell, untold

_ADJECTIVE = re.compile(r"[a-z-]+(ed|ing|en)\b|(on|in|under|out of) |(prone|blind|asleep)$")
"""A tag that can follow "is"."""

tell.register(Remark, recap=untold)
tell.register(HouseRuleChanged, says("House rule: {name} is {value} from now on (it was {was})."))


@tell.register(recap=untold)
def _(fact: sessions.SessionStarted, story: Story) -> None:
    title = f": {fact.title}" if fact.title else ""
    story.line(f"Session {fact.number} begins{title} ({fact.date}).")


tell.register(sessions.SessionEnded, says("Session {number} ends."), recap=untold)


def _noted(fact: sessions.NoteWritten, notes: RecapNotes) -> None:
    readers = f"For {listed(map(notes.who, fact.to))}: " * bool(fact.to)
    notes.say(readers + fact.text, "secret_note" if fact.secret or fact.to else "note")


@tell.register(recap=_noted)
def _(fact: sessions.NoteWritten, story: Story) -> None:
    readers = f" for {listed(map(story.who, fact.to))}" * bool(fact.to)
    story.line(f"{'Secret note' if fact.secret else 'Note'}{readers}: {fact.text}")


tell.register(factions.FactionFormed, says("The group {name} is {members}."))
tell.register(factions.FactionDisbanded, says("The group {name} is no more."))


@tell.register
def _(fact: LeftOut, story: Story) -> None:
    story.aside((story.who(fact.who), fact.why), _left_out)


def _left_out(people: list[tuple[str, Absence | None]]) -> str:
    groups = (
        roll_call(name for name, own in people if own == why) + (f" ({why})" if why else "")
        for why in dict.fromkeys(why for _, why in people)
    )
    return f"Left out: {'; '.join(groups)}."


def as_a_state(tag: str, *, secret: bool) -> str:
    """A tag, to follow "is"."""
    return (tag if _ADJECTIVE.match(tag) else f"marked “{tag}”") + " (a secret)" * secret


def _tag_changed(fact: tags.Tagged | tags.Untagged | tags.TagExpired, notes: RecapNotes) -> None:
    # That a tag ends with its rounds, its fight or its owner goes without saying.
    if notes.cast.appears(fact.who) and getattr(fact, "why", "days") == "days":
        what = "" if isinstance(fact, tags.Tagged) else "no longer "
        what += as_a_state(fact.tag.text, secret=fact.tag.secret)
        notes.deed(fact.who, f"is {what}", f"are {what}")


@tell.register(recap=_tag_changed)
def _(fact: tags.Tagged, story: Story) -> None:
    what = f"tagged: {tag_view(fact.tag).description}"
    story.gather((story.who(fact.who), (f"is {what}", f"are {what}")), alike)


@tell.register(recap=_tag_changed)
def _(fact: tags.Untagged | tags.TagExpired, story: Story) -> None:
    if getattr(fact, "why", None) != "dead":
        what = f"no longer {quoted(fact.tag.text)}{' (secret)' * fact.tag.secret}"
        story.aside((story.who(fact.who), (f"is {what}", f"are {what}")), alike)


tell.register(tags.TagAged, untold, recap=untold)


@tell.register
def _(fact: tags.TagRecalled, story: Story) -> None:
    # It is still here only if the wording of their roll had no place for it.
    if story.about(tags.TagRecalled, fact.who) and not story.about(combatants.Died, fact.who):
        story.aside(story.roller(fact.who), _reminders)


@tell.register
def _(fact: EffectApplied, story: Story) -> None:
    # It comes before its roll, so only the end shows whether that had a place for it.
    story.aside((story, fact.who), _effects_left)


def _effects_left(items: list[tuple[Story, str]]) -> str:
    left = [story.roller(who) for story, who in items if story.about(EffectApplied, who)]
    return _reminders(left) if left else ""


def _reminders(rollers: list[str]) -> str:
    return f"Remember: {listed(rollers)}."


tell.register(loose_dice.LooseDieRolled, untold, recap=untold)


@tell.register(recap=untold)
def _(fact: loose_dice.DiceTotalled, story: Story) -> None:
    rolls = f"{story.roller(fact.who)} {'secretly ' * fact.secret}rolls"
    if not known(fact.total):
        story.line(f"{rolls} some dice.")
        return
    untold_dice = story.about(loose_dice.LooseDieRolled, fact.who)
    faces = [untold_dice.pop(0).face for _ in untold_dice[: fact.count]]
    if fact.dice:
        story.line(f"{rolls} {fact.dice}: {fact.working} = {fact.total}.")
        return
    notation, left = (
        Notation.plain(Term(fact.count, fact.sides, fact.digits), fact.modifier),
        iter(faces),
    )
    working = notation.roll(lambda _: next(left)).working
    story.line(f"{rolls} {notation}: {working}{f' = {fact.total}' * (' ' in working)}.")
