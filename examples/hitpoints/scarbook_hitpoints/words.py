"""How the game reads. This is optional: without it, facts are told field by field."""

from typing import cast

from scarbook.app import CombatantView
from scarbook.app import gamekit as kit
from scarbook_hitpoints import rules as game


class Projections(kit.GameProjections):
    def combatant(self, combatant: kit.Combatant, rules: kit.World) -> CombatantView:
        who = cast(game.Fighter, combatant)
        most, defence = game.MOST.of(who), game.DEFENCE.of(who)
        return CombatantView(
            **kit.identity(who),
            traits=(f"{who.left} of {most} hit points", f"defence {defence}"),
            condition=("bloodied",) if who.alive and who.bloodied else (),
        )


@kit.tell.register(
    game.AttackRolled, credit=lambda f: kit.Credit(f.who, f.target) if f.hit else None
)
def _(fact: game.AttackRolled, story: kit.Story) -> None:
    verb = "hits" if fact.hit else "misses"
    story.line(f"{story.roller(fact.who)} rolls {fact.face}, and {verb} {story.who(fact.target)}.")


@kit.tell.register
def _(fact: game.DamageRolled, story: kit.Story) -> None:
    story.more(f"{story.who(fact.who)} deals {fact.face} damage.")


def harm(fact: game.HealthChanged) -> list[kit.Wound | kit.Cure]:
    if fact.by:
        return [kit.Wound(fact.who, "body", "bloodied" if fact.bloodied else "hurt", fact.by)]
    return [kit.Cure(fact.who, scar=fact.scar)] if fact.healed else []


@kit.tell.register(harm=harm)
def _(fact: game.HealthChanged, story: kit.Story) -> None:
    state = " and bloodied" if fact.bloodied else ""
    story.line(f"{story.who(fact.who)} is at {fact.hit_points}{state}.")
