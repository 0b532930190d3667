"""The facts about who someone is, in words."""

from scarbook.domain.shared import combatants, details, secrecy
from scarbook.domain.text.english import quoted
from scarbook.projections.words.narration import Story, tell
from scarbook.projections.words.phrases import alike


@tell.register
def _(fact: combatants.CombatantAdded, story: Story) -> None:
    marks = _marks(fact)
    story.line(f"{story.who(fact.who)} is added{f' ({marks})' if marks else ''}.")


@tell.register
def _(fact: combatants.CombatantEdited, story: Story) -> None:
    story.line(f"{story.who(fact.who)} is now: {_marks(fact) or 'NPC'}.")


def _marks(fact: combatants.CombatantAdded | combatants.CombatantEdited) -> str:
    marks = {
        "PC": fact.pc,
        "template": fact.template,
        "hidden": fact.hidden,
        f"known to players as {fact.alias}": fact.alias,
    }
    return ", ".join(mark for mark, holds in marks.items() if holds)


@tell.register
def _(fact: combatants.CombatantRenamed, story: Story) -> None:
    story.line(f"{fact.was} is now called {fact.name}.")


@tell.register
def _(fact: secrecy.CombatantMet, story: Story) -> None:
    story.aside((story.who(fact.who), ("counts as met", "count as met")), alike)


@tell.register
def _(fact: secrecy.CombatantShown, story: Story) -> None:
    name = story.who(fact.who)
    story.line(f"{name} is shown to players as {fact.alias}." if fact.alias else f"{name} appears.")


@tell.register
def _(fact: secrecy.CombatantRevealed, story: Story) -> None:
    name = story.who(fact.who)
    story.line(f"{fact.alias} is revealed to be {name}." if fact.alias else f"{name} is revealed.")


@tell.register
def _(fact: combatants.RetirementChanged, story: Story) -> None:
    story.line(f"{story.who(fact.who)} {'retires' if fact.retired else 'is back in play'}.")


@tell.register
def _(fact: combatants.Died, story: Story) -> None:
    story.last_words.pop(fact.who, None)
    story.line(f"{story.who(fact.who)} dies {fact.cause}.")


@tell.register
def _(fact: combatants.Revived, story: Story) -> None:
    story.line(f"{story.who(fact.who)} returns from death.")


@tell.register
def _(fact: combatants.AllegianceChanged, story: Story) -> None:
    verbs = ("sides", "side") if fact.ally else ("no longer sides", "no longer side")
    story.aside((story.who(fact.who), tuple(f"{verb} with the party" for verb in verbs)), alike)


@tell.register
def _(fact: details.DetailSet, story: Story) -> None:
    seen = "" if fact.detail.shown else " (for the GM only)"
    story.line(f"{story.who(fact.who)}'s {fact.detail.key}{seen}: {fact.detail.text}")


@tell.register
def _(fact: details.DetailCleared, story: Story) -> None:
    story.line(f"{story.who(fact.who)}'s detail {quoted(fact.detail.key)} is cleared.")
