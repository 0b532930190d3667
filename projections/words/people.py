"""The tellings of who someone is, and of whether they live."""

from scarbook.domain.shared import combatants, details, roster_import, secrecy, sheet
from scarbook.domain.text.english import capital, counted, listed, quoted
from scarbook.domain.text.phrases import alike
from scarbook.projections.words.entries import Milestone
from scarbook.projections.words.narration import Story
from scarbook.projections.words.recap_notes import DEATHS, RETURNS, RecapNotes
from scarbook.projections.words.tellings import deed, says, stat_by_stat, tell, untold

_RENAMED = "{was} is now called {name}"


def _joins_the_party(fact: combatants.CombatantAdded, notes: RecapNotes) -> None:
    if fact.pc and not fact.template:
        notes.deed(fact.who, "joins the party", "join the party")


@tell.register(recap=_joins_the_party)
def _(fact: combatants.CombatantAdded, story: Story) -> None:
    marks = _marks(fact)
    story.line(f"{story.who(fact.who)} is added{f' ({marks})' if marks else ''}.")


@tell.register(recap=untold)
def _(fact: combatants.CombatantEdited, story: Story) -> None:
    story.line(f"{story.who(fact.who)} is now: {_marks(fact) or 'NPC'}.")


@tell.register(recap=untold)
def _(fact: sheet.StatsSet, story: Story) -> None:
    stats = ", ".join(stat_by_stat(fact.stats, fact))
    story.go_on_about(fact.who, f"{capital(stats)}.", f"has {stats}.")


def _marks(fact: combatants.CombatantAdded | combatants.CombatantEdited) -> str:
    marks = {
        "PC": fact.pc,
        "template": fact.template,
        "hidden": fact.hidden,
        f"known to players as {fact.alias}": fact.alias,
    }
    return ", ".join(mark for mark, holds in marks.items() if holds)


@tell.register(recap=untold)
def _(fact: roster_import.RosterImported, story: Story) -> None:
    if fact.kept:
        names = listed(map(story.who, fact.kept))
        story.line(f"Already in the campaign, and left unchanged: {names}.")
    story.line(f"The roster adds {counted(fact.added, 'combatant') if fact.added else 'no one'}.")
    for what in fact.unread:
        story.line(f"Not read: {what}")
    for remark in fact.remarks:
        story.line(remark)


def _new_name(fact: combatants.CombatantRenamed) -> list[Milestone]:
    told = _RENAMED.format(was=fact.was, name=fact.name)
    return [Milestone(fact.who, "name", "", told)] if fact.was != fact.name else []


def _renamed(fact: combatants.CombatantRenamed, notes: RecapNotes) -> None:
    for each in _new_name(fact):
        notes.say(each.what, of_names=True)


tell.register(combatants.CombatantRenamed, says(f"{_RENAMED}."), recap=_renamed, harm=_new_name)


@tell.register(recap=untold)
def _(fact: secrecy.CombatantMet, story: Story) -> None:
    story.aside((story.who(fact.who), ("counts as met", "count as met")), alike)


@tell.register(recap=deed("is revealed", "are revealed"))
def _(fact: secrecy.CombatantShown, story: Story) -> None:
    name = story.who(fact.who)
    story.line(f"{name} is shown to players as {fact.alias}." if fact.alias else f"{name} appears.")


def _revealed(fact: secrecy.CombatantRevealed, notes: RecapNotes) -> None:
    if fact.alias and not notes.cast.mook(fact.who):
        told = f"{notes.who(fact.who)}, known until now as {fact.alias}, is revealed."
        notes.say(told, of_names=True)
    else:
        notes.deed(fact.who, "is revealed", "are revealed")


@tell.register(recap=_revealed)
def _(fact: secrecy.CombatantRevealed, story: Story) -> None:
    name = story.who(fact.who)
    story.line(f"{fact.alias} is revealed to be {name}." if fact.alias else f"{name} is revealed.")


def _leaves_or_is_back(fact: combatants.RetirementChanged, notes: RecapNotes) -> None:
    # Clearing away the GM's own people is housekeeping.
    if notes.cast.party(fact.who) and fact.retired:
        notes.deed(fact.who, "leaves the party", "leave the party")
    elif notes.cast.party(fact.who):
        notes.deed(fact.who, "is back with the party", "are back with the party")


@tell.register(recap=_leaves_or_is_back)
def _(fact: combatants.RetirementChanged, story: Story) -> None:
    story.line(f"{story.who(fact.who)} {'retires' if fact.retired else 'is back in play'}.")


def _dies(fact: combatants.Died, notes: RecapNotes) -> None:
    cause = "" if fact.cause == combatants.BY_RULING else f" {fact.cause}"
    notes.deed(fact.who, f"dies{cause}", f"die{cause}")
    how = f"killed by {notes.who(fact.killer)}" if fact.killer else f"died{cause}"
    notes.mark(DEATHS, fact.who, how)


@tell.register(recap=_dies)
def _(fact: combatants.Died, story: Story) -> None:
    story.last_words.pop(fact.who, None)
    story.line(f"{story.who(fact.who)} dies {fact.cause}.")


def _returns(fact: combatants.Revived, notes: RecapNotes) -> None:
    notes.deed(fact.who, "returns from death", "return from death")
    notes.mark(RETURNS, fact.who, "brought back to life")


tell.register(combatants.Revived, says("{who} returns from death."), recap=_returns)


def _throws_in(fact: combatants.AllegianceChanged, notes: RecapNotes) -> None:
    verbs = ("throws in", "throw in") if fact.ally else ("parts ways", "part ways")
    notes.deed(fact.who, *(f"{verb} with the party" for verb in verbs))


@tell.register(recap=_throws_in)
def _(fact: combatants.AllegianceChanged, story: Story) -> None:
    verbs = ("sides", "side") if fact.ally else ("no longer sides", "no longer side")
    story.aside((story.who(fact.who), tuple(f"{verb} with the party" for verb in verbs)), alike)


@tell.register(recap=untold)
def _(fact: details.DetailSet, story: Story) -> None:
    seen = "" if fact.detail.shown else " (for the GM only)"
    story.line(f"{story.who(fact.who)}'s {fact.detail.key}{seen}: {fact.detail.text}")


@tell.register(recap=untold)
def _(fact: details.DetailCleared, story: Story) -> None:
    story.line(f"{story.who(fact.who)}'s detail {quoted(fact.detail.key)} is cleared.")
