"""An attack in detailed combat: attack against defence, then damage against armour (U3, U4)."""

from typing import Annotated, Literal, Self

from scarbook.games import kit
from scarbook.games.kit.text import pick
from scarbook.games.underworld.rules.coins import CoinsThrown, pool_of
from scarbook.games.underworld.rules.detailed.initiative import ActedOutOfTurn, able
from scarbook.games.underworld.rules.fight import fight_in
from scarbook.games.underworld.rules.gear import UNARMED
from scarbook.games.underworld.rules.state import Fighter, Severity, Weapon
from scarbook.games.underworld.rules.wounds import wound

_LEVELS: tuple[Severity, ...] = ("light", "serious", "out")


class AttackThrown(CoinsThrown):
    """Someone threw to attack. With no `weapon`, they are unarmed."""

    topic = "underworld.attack_thrown"
    purpose = "attack"
    target: kit.Who
    weapon: str | None


class DefenceThrown(CoinsThrown):
    """Someone threw to defend."""

    topic = "underworld.defence_thrown"
    purpose = "defence"
    attacker: kit.Who


class AttackFailed(kit.Event):
    """An attack had no more heads than the defence."""

    topic = "underworld.attack_failed"
    who: kit.Who
    target: kit.Who


class HitLanded(kit.Event):
    """An attack beat the defence. The `helpless` are unconscious, and threw none."""

    topic = "underworld.hit_landed"
    who: kit.Who
    attacker: kit.Who
    helpless: bool


class DamageThrown(CoinsThrown):
    """Someone threw for damage: the weapon's coins, and one for each `extra` success."""

    topic = "underworld.damage_thrown"
    purpose = "damage"
    target: kit.Who
    weapon_coins: kit.Secret
    extra: kit.Secret


class ArmourThrown(CoinsThrown):
    """Someone threw the coins of all their `pieces`. `effect` is what that did to the wound."""

    topic = "underworld.armour_thrown"
    purpose = "armour"
    attacker: kit.Who
    pieces: tuple[kit.Id, ...]
    effect: Literal["stopped", "softened"] | None


class HitStopped(kit.Event):
    """A hit left no head of damage: armour took them all, or there was none to take."""

    topic = "underworld.hit_stopped"
    who: kit.Who
    attacker: kit.Who
    by_armour: bool


class Attack(kit.Command):
    """One attack. `weapon` may be "unarmed", and is by default the one last given by `Arm`.

    The coins are a whole pool for this attack, effects included. The heads are physical throws.
    """

    topic = "underworld.attack"
    who: kit.Who
    target: kit.Who
    weapon: kit.Id | None = None
    attack_coins: int | None = None
    defence_coins: int | None = None
    attack_heads: Annotated[int | None, kit.Face("attack")] = None
    defence_heads: Annotated[int | None, kit.Face("defence", of="target")] = None
    damage_heads: Annotated[int | None, kit.Face("damage", spare="coins")] = None
    armour_heads: Annotated[int | None, kit.Face("armour", of="target", spare="coins")] = None

    def resolve(self, find: kit.Finder) -> Self:
        resolved = super().resolve(find)
        if self.weapon is None:
            return resolved
        attacker = find.world.get(Fighter, resolved.who)
        choice = (*attacker.weapons, UNARMED)
        return resolved.but(weapon=pick(self.weapon, choice, f"{attacker.name} has no weapon").id)

    def decide(self, draft: kit.Draft) -> None:
        attacker, target = able(draft, self.who), draft.active(Fighter, self.target)
        if self.who == self.target:
            raise kit.Refusal(
                f"{attacker.name} can't attack themselves.",
                kit.Way("For an accident", "hit", attacker.name, kit.Blank("SEVERITY")),
            )
        weapon = self._weapon(attacker)
        kit.engage(draft, [(self.who, self.target)])
        acting = fight_in("detailed", draft).acting
        if acting and self.who not in acting:
            draft.emit(ActedOutOfTurn(who=self.who, acting=acting))
        extra = self._attack(draft, attacker, weapon) - self._defence(draft, target)
        if extra <= 0:
            draft.emit(AttackFailed(who=self.who, target=self.target))
            return
        draft.emit(HitLanded(who=self.target, attacker=self.who, helpless=self._helpless(target)))
        damage = self._damage(draft, attacker, weapon.coins, extra)
        if severity := self._past_armour(draft, target, damage):
            wound(draft, self.target, weapon.scale, severity, dealer=self.who)
        else:
            draft.emit(HitStopped(who=self.target, attacker=self.who, by_armour=damage > 0))

    def _weapon(self, attacker: Fighter) -> Weapon:
        for weapon in reversed((UNARMED, *attacker.weapons)):
            if self.weapon in (None, weapon.id):
                return weapon
        raise kit.Refusal(f"{attacker.name} does not have that weapon at that point.")

    def _helpless(self, target: Fighter) -> bool:
        return not target.conscious and not self.defence_coins

    def _attack(self, draft: kit.Draft, attacker: Fighter, weapon: Weapon) -> int:
        if (coins := self.attack_coins) is None:
            coins = pool_of(draft, attacker, attacker.attack)
        name = None if weapon is UNARMED else weapon.name
        fact = AttackThrown.throw(
            draft, attacker, coins, self.attack_heads, target=self.target, weapon=name
        )
        draft.emit(fact)
        return fact.heads

    def _defence(self, draft: kit.Draft, target: Fighter) -> int:
        if (coins := self.defence_coins) is None:
            coins = pool_of(draft, target, target.defence) if target.conscious else 0
        fact = DefenceThrown.throw(draft, target, coins, self.defence_heads, attacker=self.who)
        if not self._helpless(target):
            draft.emit(fact)
        return fact.heads

    def _damage(self, draft: kit.Draft, attacker: Fighter, coins: int, extra: int) -> int:
        fields = {"target": self.target, "weapon_coins": coins, "extra": extra}
        fact = DamageThrown.throw(draft, attacker, coins + extra, self.damage_heads, **fields)
        draft.emit(fact)
        return fact.heads

    def _past_armour(self, draft: kit.Draft, target: Fighter, damage: int) -> Severity | None:
        pieces = tuple(piece.id for piece in target.armour)
        fields = {"attacker": self.who, "pieces": pieces, "effect": None}
        fact = ArmourThrown.throw(draft, target, target.armour_coins, self.armour_heads, **fields)
        severity = _severity(damage - fact.heads)
        if pieces:
            helped = severity != _severity(damage)
            draft.emit(fact.but(effect="softened" if severity else "stopped") if helped else fact)
        return severity


def _severity(heads: int) -> Severity | None:
    return _LEVELS[min(heads, len(_LEVELS)) - 1] if heads > 0 else None
