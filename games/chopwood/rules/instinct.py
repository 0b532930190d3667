"""Death Instinct: a last 2-in-6 chance for a lethal part, once a fight (C19, C20)."""

from scarbook.games import kit
from scarbook.games.chopwood.rules.saves import SavingRoll
from scarbook.games.chopwood.rules.state import Blow, Fighter

CHANCE = 2


class InstinctRolled(SavingRoll):
    """A d6 was rolled for Death Instinct. A 1 or 2 stops the hit."""

    topic = "chopwood.instinct_rolled"
    purpose = "Death Instinct"


class InstinctSpent(kit.Event):
    """Death Instinct stopped a hit, and is gone until a fight ends."""

    topic = "chopwood.instinct_spent"
    who: kit.Who

    def evolve(self, world: kit.World) -> None:
        world.change(Fighter, self.who, instinct_spent=True)


class InstinctRestored(kit.Event):
    """Someone survived a fight, and has their Death Instinct back."""

    topic = "chopwood.instinct_restored"
    who: kit.Who

    def evolve(self, world: kit.World) -> None:
        world.change(Fighter, self.who, instinct_spent=False)


def instinct_stops(draft: kit.Draft, who: str, blow: Blow, attacker: str) -> bool:
    target = draft.world.get(Fighter, who)
    if not target.part(blow.part).lethal or target.instinct(draft.world) != "ready":
        return False
    label = f"{target.name}'s Death Instinct, {CHANCE} or under"
    face, source, _ = draft.dice.roll(kit.Die("instinct", who, attacker, 6, label), blow.instinct)
    stopped = face <= CHANCE
    draft.emit(InstinctRolled(who=who, source=source, part=blow.part, face=face, stopped=stopped))
    if stopped:
        draft.emit(InstinctSpent(who=who))
    return stopped


def restore_instincts(draft: kit.Draft, fight: kit.Fight) -> None:
    members = draft.world.members(fight.id)
    for fighter in draft.world.find_all(Fighter, (member.who for member in members)):
        # Someone who fled into another fight has that one still to survive.
        if fighter.alive and fighter.instinct_spent and not kit.fight_of(draft.world, fighter.id):
            draft.emit(InstinctRestored(who=fighter.id))
