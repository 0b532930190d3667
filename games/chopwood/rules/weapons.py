"""Weapons, whose words apply to their owner's attacks. They are ours."""

from typing import Self, TypeVar

from scarbook.games import kit
from scarbook.games.chopwood.rules.notation import WeaponSpec, parse_weapon
from scarbook.games.chopwood.rules.state import Blow, Fighter, Weapon

B = TypeVar("B", bound=Blow)


class WeaponReadied(kit.Event):
    """Someone took a weapon in hand, new or their own."""

    topic = "chopwood.weapon_readied"
    prepares = True
    who: kit.Who
    weapon: Weapon

    def evolve(self, world: kit.World) -> None:
        _take_away(world, self.who, self.weapon.id)
        world.change(
            Fighter, self.who, weapons=(*world.get(Fighter, self.who).weapons, self.weapon)
        )


class WeaponGiven(kit.Event):
    """A weapon changed hands. It goes behind any that the receiver has."""

    topic = "chopwood.weapon_given"
    prepares = True
    who: kit.Who
    weapon: kit.Id
    name: str
    to: kit.Who

    def evolve(self, world: kit.World) -> None:
        weapon, receiver = _take_away(world, self.who, self.weapon), world.get(Fighter, self.to)
        world.put(receiver.but(weapons=(*weapon, *receiver.weapons)))


class WeaponDropped(kit.Event):
    """A weapon was discarded."""

    topic = "chopwood.weapon_dropped"
    prepares = True
    who: kit.Who
    weapon: kit.Id
    name: str

    def evolve(self, world: kit.World) -> None:
        _take_away(world, self.who, self.weapon)


def _take_away(world: kit.World, who: str, id: str) -> list[Weapon]:
    had = world.get(Fighter, who).weapons
    world.change(Fighter, who, weapons=tuple(each for each in had if each.id != id))
    return [each for each in had if each.id == id]


class Arm(kit.Command):
    """Put a weapon in someone's hand. One of the same name is replaced, if words are given."""

    topic = "chopwood.arm"
    for_each = "who"
    who: kit.Who
    weapon: WeaponSpec

    @classmethod
    def of(cls, who: str, notation: str) -> Self:
        """From `Sledge: through, plus 1`."""
        return cls(who=who, weapon=parse_weapon(notation))

    def decide(self, draft: kit.Draft) -> None:
        spec, fighter = self.weapon, draft.living(Fighter, self.who)
        if abs(spec.modifier) > kit.LARGEST_EFFECT:
            raise kit.Refusal(f"A plus or a minus is at most {kit.LARGEST_EFFECT}. Give less.")
        weapon = Weapon(id=draft.new_id("g"), **spec.model_dump(exclude={"has_words"}))
        if isinstance(had := fighter.gear_called(spec.name), Weapon):
            weapon = weapon.but(id=had.id, name=had.name) if spec.has_words else had
        else:
            check_name_is_free(fighter, spec.name)
        draft.emit(WeaponReadied(who=self.who, weapon=weapon))


def armed(blow: B, attacker: Fighter) -> B:
    """With the manner of the weapon in hand, unless something else deals the hit."""
    if not attacker.weapons or blow.by or blow.manner:
        return blow
    weapon = attacker.weapons[-1]
    return blow.but(through=blow.through or weapon.through, no_save=blow.no_save or weapon.no_save)


def give(draft: kit.Draft, who: str, weapon: Weapon, to: str) -> None:
    check_name_is_free(draft.world.get(Fighter, to), weapon.name)
    draft.emit(WeaponGiven(who=who, weapon=weapon.id, name=weapon.name, to=to))


def copy_weapons(draft: kit.Draft, model: Fighter, who: str) -> None:
    for weapon in model.weapons:
        if not draft.world.get(Fighter, who).gear_called(weapon.name):
            copy = weapon.but(id=f"{weapon.id}/{who}.{draft.number}")
            draft.emit(WeaponReadied(who=who, weapon=copy))


def check_name_is_free(fighter: Fighter, name: str) -> None:
    if had := fighter.gear_called(name):
        raise kit.Refusal(
            f"{fighter.name} already has {had.name}, and each name must tell gear apart.",
            kit.Way("To take it away first", "drop", fighter.name, had.name),
        )
