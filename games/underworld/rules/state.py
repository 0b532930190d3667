"""An UnderWorld combatant: three pools of coins, gear, and two scales of wounds."""

from typing import Literal, get_args

from scarbook.games import kit
from scarbook.games.underworld.rules.house_rules import LIGHTS_PER_SERIOUS, SERIOUS_TO_DROP

Scale = Literal["lethal", "non-lethal"]
Severity = Literal["light", "serious", "out"]
"""The three levels of damage. "out" ends its scale at one blow: dead, or unconscious."""

SCALES: tuple[Scale, ...] = get_args(Scale)


class Wound(kit.Model):
    """`final` marks the wound that ended its scale."""

    id: kit.Id
    scale: Scale
    severity: Severity
    final: bool = False
    day: kit.Public = 0

    @property
    def hurt(self) -> kit.Hurt:
        scale = "non-lethal " * (self.scale == "non-lethal")
        label = f"{self.severity.capitalize()} {scale}wound"
        if self.severity == "out":
            label = "knock-out" if scale else "fatal wound"
        return kit.Hurt(self.id, scale + self.severity, label, self.severity, self.day)


class Tally(kit.Model):
    """The wounds on one scale, beside the house rules that they are measured by (U6)."""

    light: kit.Public
    serious: kit.Public
    lights_per_serious: kit.Public
    serious_to_drop: kit.Public

    # A house rule may have been lowered past the wounds held. The next wound then takes the step.
    @property
    def lights_to_next(self) -> int:
        """The further Light wounds that make a Serious one."""
        return max(1, self.lights_per_serious - self.light)

    @property
    def serious_to_end(self) -> int:
        """The further Serious wounds that end the scale."""
        return max(1, self.serious_to_drop - self.serious)

    @property
    def on_the_brink(self) -> bool:
        """Whether even a Light wound ends the scale."""
        return self.serious + (self.light + 1) // self.lights_per_serious >= self.serious_to_drop


class Piece(kit.Gear):
    """Armour, or a defensive ability. It never wears out."""

    coins: kit.Secret
    initiative: kit.Secret = 0


class Weapon(kit.Gear):
    coins: kit.Secret
    scale: Scale
    initiative: kit.Secret = 0


class Talent(kit.Gear):
    """An advantage that is someone's for good, and that they bring to each abstract fight."""


class Fighter(kit.Combatant):
    attack: kit.Secret = 1
    defence: kit.Secret = 1
    initiative: kit.Secret = 1
    weapons: tuple[Weapon, ...] = ()
    """The last is the one that they attack with unless told otherwise."""
    armour: tuple[Piece, ...] = ()
    wounds: tuple[Wound, ...] = ()
    conscious: bool = True
    talents: tuple[Talent, ...] = ()

    @property
    def gear(self) -> tuple[kit.Gear, ...]:
        return (*self.weapons, *self.armour, *self.talents)

    @property
    def wound_sites(self) -> tuple[Scale, ...]:
        return SCALES

    @property
    def open_wounds(self) -> list[kit.Hurt]:
        return [each.hurt for each in self.wounds]

    @property
    def initiative_effects(self) -> list[kit.Effect]:
        """With those of their armour and of the weapon in hand, which are an NPC's secret."""
        held: list[Weapon | Piece] = [*self.weapons[-1:], *self.armour]
        gear = (each for each in held if each.initiative)
        return [*(kit.Effect(e.name, e.initiative, not self.pc) for e in gear), *self.effects]

    @property
    def armour_coins(self) -> int:
        return sum(piece.coins for piece in self.armour)

    def held(self, id: str) -> kit.Gear:
        for gear in self.gear:
            if gear.id == id:
                return gear
        raise kit.Refusal(f"{self.name} does not have that gear at that point.")

    def without(self, id: str) -> "Fighter":
        return self.but(
            weapons=tuple(each for each in self.weapons if each.id != id),
            armour=tuple(each for each in self.armour if each.id != id),
            talents=tuple(each for each in self.talents if each.id != id),
        )

    def wounds_on(self, scale: Scale, severity: Severity | None = None) -> list[Wound]:
        """Oldest first."""
        return [w for w in self.wounds if w.scale == scale and severity in (None, w.severity)]

    def tally(self, scale: Scale, world: kit.World) -> Tally:
        return Tally(
            light=len(self.wounds_on(scale, "light")),
            serious=len(self.wounds_on(scale, "serious")),
            lights_per_serious=LIGHTS_PER_SERIOUS.number(world),
            serious_to_drop=SERIOUS_TO_DROP.number(world),
        )
