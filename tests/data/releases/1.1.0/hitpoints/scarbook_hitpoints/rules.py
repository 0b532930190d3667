"""The state, the events that change it, and the commands that decide them."""

from scarbook.app import Refusal
from scarbook.app.gamekit import (
    AddCombatants,
    Combatant,
    Command,
    Die,
    Died,
    DieRoll,
    Draft,
    Event,
    Game,
    Secret,
    Who,
    World,
    engage,
)


class Fighter(Combatant):
    hit_points: Secret = 0
    most: Secret = 0
    defence: Secret = 0
    bloodied: bool = False


class NumbersSet(Event):
    topic = "hitpoints.numbers_set"
    who: Who
    most: Secret
    defence: Secret

    def evolve(self, world: World) -> None:
        world.change(Fighter, self.who, hit_points=self.most, most=self.most, defence=self.defence)


class AttackRolled(DieRoll):
    topic = "hitpoints.attack_rolled"
    purpose = "attack"
    target: Who
    hit: bool


class DamageRolled(DieRoll):
    topic = "hitpoints.damage_rolled"
    purpose = "damage"


class HealthChanged(Event):
    """Anyone can see who is bloodied, so that is a fact of its own beside the secret number."""

    topic = "hitpoints.health_changed"
    who: Who
    hit_points: Secret
    bloodied: bool

    def evolve(self, world: World) -> None:
        world.change(Fighter, self.who, hit_points=self.hit_points, bloodied=self.bloodied)


class Add(AddCombatants):
    topic = "hitpoints.add"
    hit_points: int = 8
    defence: int = 10

    def equip(self, draft: Draft, who: str) -> None:
        if self.hit_points < 1:
            raise Refusal("Everyone has at least 1 hit point. Give more.")
        draft.emit(NumbersSet(who=who, most=self.hit_points, defence=self.defence))


class Attack(Command):
    """`roll` and `damage` are physical dice. One that is left out is rolled."""

    topic = "hitpoints.attack"
    who: Who
    target: Who
    roll: int | None = None
    damage: int | None = None

    def decide(self, draft: Draft) -> None:
        attacker, target = draft.active(Fighter, self.who), draft.active(Fighter, self.target)
        if attacker.id == target.id:
            raise Refusal(f"{attacker.name} can't be their own target. Name someone else.")
        engage(draft, [(attacker.id, target.id)])

        d20 = Die("attack", self.who, "", 20, f"{attacker.name}'s attack")
        face, source, _ = draft.dice.roll(d20, self.roll)
        hit = face >= target.defence
        draft.emit(
            AttackRolled(
                who=self.who, source=source, sides=20, face=face, target=target.id, hit=hit
            )
        )
        if not hit:
            return
        d6 = Die("damage", self.who, "", 6, f"{attacker.name}'s damage")
        face, source, _ = draft.dice.roll(d6, self.damage)
        draft.emit(DamageRolled(who=self.who, source=source, sides=6, face=face))
        set_health(draft, target, max(0, target.hit_points - face))
        if face >= target.hit_points:
            draft.emit(Died(who=target.id, cause="of their wounds", killer=self.who))


class Heal(Command):
    topic = "hitpoints.heal"
    for_each = "who"
    who: Who

    def decide(self, draft: Draft) -> None:
        fighter = draft.active(Fighter, self.who)
        set_health(draft, fighter, fighter.most)


def set_health(draft: Draft, fighter: Fighter, hit_points: int) -> None:
    bloodied = 2 * hit_points <= fighter.most
    draft.emit(HealthChanged(who=fighter.id, hit_points=hit_points, bloodied=bloodied))


class HitPoints(Game):
    system = "hitpoints"
    combatant = Fighter
    messages = (Add, Attack, Heal, NumbersSet, AttackRolled, DamageRolled, HealthChanged)

    def revive(self, draft: Draft, who: str) -> None:
        set_health(draft, draft.world.get(Fighter, who), 1)


GAME = HitPoints()
