"""The state, the events that change it, and the commands that decide them."""

from typing import Annotated, Any

from scarbook.app import Refusal
from scarbook.app import gamekit as kit

MOST = kit.Stat("hit_points", kit.number(least=1), 8, options=("hp",), field="most")
DEFENCE = kit.Stat("defence", kit.number(), 10, help="The least d20 that hits.")


class Fighter(kit.Combatant):
    hit_points: kit.Secret | None = None
    """None until they are first hurt."""
    bloodied: bool = False

    @property
    def left(self) -> int:
        return MOST.of(self) if self.hit_points is None else self.hit_points


class NumbersSet(kit.StatsSet):
    topic = "hitpoints.numbers_set"


class HitPointsSheet(kit.Sheet):
    fact = NumbersSet

    def fill(self, draft: kit.Draft, who: str, given: kit.Values, like: str | None) -> None:
        """Someone whose maximum changes keeps their damage, short of dying from it."""
        was = draft.world.get(Fighter, who)
        super().fill(draft, who, given, like)
        now = draft.world.get(Fighter, who)
        if now.hit_points and (gain := MOST.of(now) - MOST.of(was)):
            set_health(draft, now, max(1, now.hit_points + gain))


class AttackRolled(kit.DieRoll):
    topic = "hitpoints.attack_rolled"
    purpose = "attack"
    target: kit.Who
    hit: bool


class DamageRolled(kit.DieRoll):
    topic = "hitpoints.damage_rolled"
    purpose = "damage"


class HealthChanged(kit.Event):
    """Anyone can see who is bloodied, so that is a fact of its own beside the secret number."""

    topic = "hitpoints.health_changed"
    who: kit.Who
    hit_points: kit.Secret
    bloodied: bool
    by: kit.Who | None = None
    healed: bool = False
    scar: str | None = None

    def evolve(self, world: kit.World) -> None:
        world.change(Fighter, self.who, hit_points=self.hit_points, bloodied=self.bloodied)


class Attack(kit.Command):
    """`roll` and `damage` are physical dice. One that is left out is rolled."""

    topic = "hitpoints.attack"
    who: kit.Who
    target: kit.Who
    roll: Annotated[int | None, kit.Face("attack")] = None
    damage: Annotated[int | None, kit.Face("damage", spare=6)] = None

    def decide(self, draft: kit.Draft) -> None:
        attacker, target = draft.active(Fighter, self.who), draft.active(Fighter, self.target)
        if attacker.id == target.id:
            raise Refusal(f"{attacker.name} can't be their own target. Name someone else.")
        kit.engage(draft, [(attacker.id, target.id)])

        d20 = kit.Die("attack", self.who, "", 20, f"{attacker.name}'s attack")
        face, source, _ = draft.dice.roll(d20, self.roll)
        hit = face + kit.apply_effects(draft, self.who, attacker.effects) >= DEFENCE.of(target)
        draft.emit(
            AttackRolled(
                who=self.who, source=source, sides=20, face=face, target=target.id, hit=hit
            )
        )
        if not hit:
            return
        d6 = kit.Die("damage", self.who, "", 6, f"{attacker.name}'s damage")
        face, source, _ = draft.dice.roll(d6, self.damage)
        draft.emit(DamageRolled(who=self.who, source=source, sides=6, face=face))
        set_health(draft, target, max(0, target.left - face), by=self.who)
        if face >= target.left:
            draft.emit(kit.Died(who=target.id, cause="of their wounds", killer=self.who))


class Heal(kit.HealWounds):
    topic = "hitpoints.heal"

    def heal(self, draft: kit.Draft) -> None:
        fighter = draft.active(Fighter, self.who)
        set_health(draft, fighter, MOST.of(fighter), healed=True, scar=self.scar)


def set_health(draft: kit.Draft, who: Fighter, left: int, **how: Any) -> None:
    bloodied = 2 * left <= MOST.of(who)
    draft.emit(HealthChanged(who=who.id, hit_points=left, bloodied=bloodied, **how))


SHEET = HitPointsSheet("hitpoints", (MOST, DEFENCE))


class HitPoints(kit.Game):
    system = "hitpoints"
    version = 2
    combatant = Fighter
    sheet = SHEET
    heal_all = Heal
    messages = (Attack, Heal, AttackRolled, DamageRolled, HealthChanged)

    def revive(self, draft: kit.Draft, who: str) -> None:
        set_health(draft, draft.world.get(Fighter, who), 1)


GAME = HitPoints()
