"""Weapons and armour: taking them up, handing them over and dropping them (U4, U5)."""

from typing import Self

from scarbook.games import kit
from scarbook.games.kit.text import key_of
from scarbook.games.underworld.rules.coins import check_coins
from scarbook.games.underworld.rules.notation import (
    ArmourSpec,
    WeaponSpec,
    parse_armour,
    parse_weapon,
)
from scarbook.games.underworld.rules.state import Fighter, Piece, Talent, Weapon

UNARMED = Weapon(id="unarmed", name="unarmed", coins=1, scale="non-lethal")


class WeaponReadied(kit.Event):
    """Someone took up a weapon, new or their own, and now attacks with it by default."""

    topic = "underworld.weapon_readied"
    version = 2
    prepares = True
    who: kit.Who
    weapon: Weapon

    def evolve(self, world: kit.World) -> None:
        fighter = world.get(Fighter, self.who).without(self.weapon.id)
        world.put(fighter.but(weapons=(*fighter.weapons, self.weapon)))


class ArmourWorn(kit.Event):
    """Someone put on a new piece."""

    topic = "underworld.armour_worn"
    version = 2
    prepares = True
    who: kit.Who
    piece: Piece

    def evolve(self, world: kit.World) -> None:
        wearer = world.get(Fighter, self.who)
        world.put(wearer.but(armour=(*wearer.armour, self.piece)))


class AdvantageKept(kit.Event):
    """Someone has an advantage for good."""

    topic = "underworld.advantage_kept"
    prepares = True
    who: kit.Who
    talent: Talent

    def evolve(self, world: kit.World) -> None:
        fighter = world.get(Fighter, self.who)
        world.put(fighter.but(talents=(*fighter.talents, self.talent)))


class GearGiven(kit.Event):
    """A weapon or a piece changed hands. A weapon goes behind those that the receiver has."""

    topic = "underworld.gear_given"
    prepares = True
    who: kit.Who
    gear: kit.Id
    name: str
    to: kit.Who

    def evolve(self, world: kit.World) -> None:
        giver, receiver = world.get(Fighter, self.who), world.get(Fighter, self.to)
        gear = giver.held(self.gear)
        world.put(giver.without(self.gear))
        if isinstance(gear, Weapon):
            world.put(receiver.but(weapons=(gear, *receiver.weapons)))
        else:
            world.put(receiver.but(armour=(*receiver.armour, gear)))


class GearDropped(kit.Event):
    """A weapon or a piece was discarded."""

    topic = "underworld.gear_dropped"
    prepares = True
    who: kit.Who
    gear: kit.Id
    name: str

    def evolve(self, world: kit.World) -> None:
        world.put(world.get(Fighter, self.who).without(self.gear))


class Arm(kit.Command):
    """Give someone a weapon, and make it their default. One of the same name is replaced."""

    topic = "underworld.arm"
    version = 2
    for_each = "who"
    who: kit.Who
    weapon: WeaponSpec

    @classmethod
    def of(cls, who: str, notation: str) -> Self:
        """From `Knife: 2 coins`, or `Cosh: 2 coins (non-lethal)`."""
        return cls(who=who, weapon=parse_weapon(notation))

    def decide(self, draft: kit.Draft) -> None:
        spec, fighter = self.weapon, draft.living(Fighter, self.who)
        _check_numbers(spec)
        if key_of(spec.name) == UNARMED.name:
            raise kit.Refusal("Unarmed means no weapon, which is 1 coin. Call it Fists or Claws.")
        had = fighter.gear_called(spec.name)
        id, name = (had.id, had.name) if had else (draft.new_id("g"), spec.name)
        weapon = Weapon(id=id, **spec.but(name=name).model_dump())
        if not isinstance(had, Weapon):
            _check_room(fighter, weapon)
        draft.emit(WeaponReadied(who=self.who, weapon=weapon))


class Wear(kit.Command):
    """Put on armour, or gain a defensive ability. The coins of all of them add up."""

    topic = "underworld.wear"
    version = 2
    for_each = "who"
    who: kit.Who
    armour: ArmourSpec

    @classmethod
    def of(cls, who: str, notation: str) -> Self:
        """From `Leather coat: 1 coin`."""
        return cls(who=who, armour=parse_armour(notation))

    def decide(self, draft: kit.Draft) -> None:
        _check_numbers(self.armour)
        piece = Piece(id=draft.new_id("g"), **self.armour.model_dump())
        _check_room(draft.living(Fighter, self.who), piece)
        draft.emit(ArmourWorn(who=self.who, piece=piece))


class KeepAdvantage(kit.Command):
    """Give someone an advantage for good. They bring it to each abstract fight."""

    topic = "underworld.keep_advantage"
    for_each = "who"
    who: kit.Who
    name: kit.Name

    def decide(self, draft: kit.Draft) -> None:
        talent = Talent(id=draft.new_id("a"), name=self.name)
        _check_room(draft.living(Fighter, self.who), talent)
        draft.emit(AdvantageKept(who=self.who, talent=talent))


def give(draft: kit.Draft, who: str, gear: str, to: str) -> None:
    giver, receiver = draft.world.get(Fighter, who), draft.world.get(Fighter, to)
    item = giver.held(gear)
    if isinstance(item, Talent):
        raise kit.Refusal(
            f"{item.name} can't be handed over.",
            kit.Way("To give them one like it", "advantage", receiver.name, item.name, keep=True),
            kit.Way("To take it away", "drop", giver.name, item.name),
        )
    _check_room(receiver, item)
    draft.emit(GearGiven(who=who, gear=gear, name=item.name, to=to))


def drop(draft: kit.Draft, who: str, gear: str) -> None:
    draft.emit(GearDropped(who=who, gear=gear, name=draft.world.get(Fighter, who).held(gear).name))


def copy_gear(draft: kit.Draft, model: Fighter, who: str) -> None:
    """Give someone copies of whatever the model has and they lack."""
    for gear in model.gear:
        fighter = draft.world.get(Fighter, who)
        if fighter.gear_called(gear.name):
            continue
        # The copy's id names its original, so an amendment to the model can't mix copies up.
        copy = gear.but(id=f"{gear.id}/{who}.{draft.number}")
        _check_room(fighter, copy)
        if isinstance(copy, Weapon):
            draft.emit(WeaponReadied(who=who, weapon=copy))
        elif isinstance(copy, Piece):
            draft.emit(ArmourWorn(who=who, piece=copy))
        elif isinstance(copy, Talent):
            draft.emit(AdvantageKept(who=who, talent=copy))


def _check_numbers(spec: ArmourSpec | WeaponSpec) -> None:
    check_coins(spec.coins, spec.name)
    check_coins(abs(spec.initiative), f"{spec.name}'s change to initiative")


def _check_room(fighter: Fighter, gear: kit.Gear) -> None:
    if had := fighter.gear_called(gear.name):
        raise kit.Refusal(
            f"{fighter.name} already has {had.name}, and each name must tell gear apart.",
            kit.Way("To take it away first", "drop", fighter.name, had.name),
        )
    if isinstance(gear, Piece):
        check_coins(fighter.armour_coins + gear.coins, f"{fighter.name}'s armour in all")
