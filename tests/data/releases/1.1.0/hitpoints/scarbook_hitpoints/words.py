"""How the game reads. This is optional: without it, facts are told field by field."""

from typing import cast

from scarbook.app import CombatantView
from scarbook.app.gamekit import Combatant, GameProjections, Story, World, identity, tell
from scarbook_hitpoints.rules import AttackRolled, DamageRolled, Fighter, HealthChanged, NumbersSet


class Projections(GameProjections):
    def combatant(self, combatant: Combatant, rules: World) -> CombatantView:
        who = cast(Fighter, combatant)
        return CombatantView(
            **identity(who),
            traits=(f"{who.hit_points} of {who.most} hit points", f"defence {who.defence}"),
            condition=("bloodied",) if who.alive and who.bloodied else (),
        )


@tell.register
def _(fact: NumbersSet, story: Story) -> None:
    story.more(f"{fact.most} hit points, defence {fact.defence}.")


@tell.register
def _(fact: AttackRolled, story: Story) -> None:
    verb = "hits" if fact.hit else "misses"
    story.line(f"{story.who(fact.who)} rolls {fact.face}, and {verb} {story.who(fact.target)}.")


@tell.register
def _(fact: DamageRolled, story: Story) -> None:
    story.more(f"{story.who(fact.who)} deals {fact.face} damage.")


@tell.register
def _(fact: HealthChanged, story: Story) -> None:
    state = " and bloodied" if fact.bloodied else ""
    story.line(f"{story.who(fact.who)} is at {fact.hit_points}{state}.")
