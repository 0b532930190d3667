"""How Chopwood is shown: its combatants, and its part in a recap."""

from typing import cast

from scarbook.games import kit
from scarbook.games.chopwood.rules.notation import armour_notation
from scarbook.games.chopwood.rules.state import Fighter, Piece, Weapon
from scarbook.games.chopwood.words import attacks, recap, upkeep
from scarbook.games.chopwood.words.figure import draw
from scarbook.games.chopwood.words.odds import reckon
from scarbook.games.chopwood.words.views import (
    FighterView,
    PieceView,
    WeaponView,
    peril,
    weapon_words,
)
from scarbook.games.kit.drawing import Drawing
from scarbook.games.kit.words import CombatantView, GameProjections, identity, view_of

# Importing these is what registers the game's tellings.
__all__ = ["ChopwoodProjections", "attacks", "upkeep"]


class ChopwoodProjections(GameProjections):
    blows = staticmethod(recap.blows)
    lives_saved = staticmethod(recap.lives_saved)
    close_calls = staticmethod(recap.close_calls)
    regraded = staticmethod(recap.regraded)
    carried = staticmethod(recap.carried)
    odds = staticmethod(reckon)

    def at_risk(self, who: CombatantView) -> str | None:
        """A crippled lethal part is one wound from death too, if the wound is there."""
        assert isinstance(who, FighterView)
        fragile = "/".join(part for part in who.lethal_parts if who.parts[part])
        return super().at_risk(who) or (f"{who.name} ({fragile})" if fragile else None)

    def combatant(self, combatant: kit.Combatant, rules: kit.World) -> FighterView:
        fighter = cast(Fighter, combatant)
        instinct, limit, wounds = (
            fighter.instinct(rules),
            fighter.limit(rules),
            fighter.counted_wounds(rules),
        )
        hurt = [part for part in fighter.parts if part.wounds]
        fragile = [part.name for part in hurt if part.lethal]
        lethal = tuple(part.name for part in fighter.parts if part.lethal)
        most = fighter.most_wounds(rules)
        limbs = fighter.own_limbs
        fallback = None if limbs else next(iter(fighter.attacking_limbs), None)
        in_danger = fighter.alive and (wounds > 0 or bool(fragile))
        drawbacks = {e.name: fighter.care_of(e).drawback or e.drawback for e in fighter.open_wounds}
        weapons = tuple(map(_weapon, reversed(fighter.weapons)))
        return FighterView(
            **identity(fighter),
            traits=(
                f"d{fighter.die}",
                *([f"Death Instinct {instinct}"] if instinct else []),
                *(f"attacks with the {limb}" for limb in limbs if limb == fighter.limb),
                *([f"attacks with the {fallback}"] if fallback and fighter.alive else []),
                *(each.description + " (carried)" * bool(n) for n, each in enumerate(weapons)),
            ),
            attacks_with=limbs,
            falls_back_on=fallback,
            condition=tuple(
                f"{part.name} {'destroyed' if part.destroyed else 'crippled'} "
                f"({drawbacks[part.name] if part in hurt else 'in another shape'})"
                for part in (*hurt, *fighter.dormant)
            ),
            armour=tuple(map(_piece, fighter.armour)),
            peril=peril(fighter.name, wounds, most, fragile, lethal) if in_danger else None,
            near_death=in_danger and wounds >= most,
            die=fighter.die,
            death_instinct=instinct,
            parts={part.name: len(part.wounds) for part in fighter.parts},
            lethal_parts=lethal,
            drawbacks={part.name: drawbacks[part.name] or "" for part in hurt},
            wounds=wounds,
            wound_limit=limit,
            most_wounds=most,
            weapons=weapons,
        )

    def figure(self, view: CombatantView) -> Drawing:
        return draw(cast(FighterView, view))


def _weapon(weapon: Weapon) -> WeaponView:
    return view_of(weapon, WeaponView, description=weapon_words(weapon))


def _piece(piece: Piece) -> PieceView:
    description = armour_notation(piece) + (", intangible" if piece.intangible else "")
    return view_of(piece, PieceView, description=description)
