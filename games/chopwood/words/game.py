"""A Chopwood combatant as a reader sees it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.games.chopwood.rules.notation import armour_notation
from scarbook.games.chopwood.rules.state import Fighter, Piece
from scarbook.games.chopwood.words import narration, stats
from scarbook.games.chopwood.words.ledger import record
from scarbook.games.chopwood.words.narration import peril
from scarbook.projections.game import GameProjections
from scarbook.projections.sql.ledger import Ledger
from scarbook.projections.views.combatants import CombatantView, GearView, identity

if TYPE_CHECKING:
    from scarbook.domain.shared.tactics import Tactics
    from scarbook.projections.views.odds import Odds
    from scarbook.projections.words.recap_wording import RecapWording

# Importing these is what registers the game's wording, and what its facts count for.
__all__ = ["ChopwoodProjections", "narration", "stats"]


@dataclass(frozen=True, kw_only=True)
class PieceView(GearView):
    chance: int
    hits: int
    max_hits: int
    covers: tuple[str, ...]
    """Empty for a piece that covers any part."""
    intangible: bool


@dataclass(frozen=True, kw_only=True)
class FighterView(CombatantView):
    armour: tuple[PieceView, ...]
    die: int
    death_instinct: str | None
    """One of "ready" and "spent", or None where the house rules give none."""
    parts: dict[str, int]
    """The wounds on each part. Two mean that it is destroyed."""
    lethal_parts: tuple[str, ...]
    drawbacks: dict[str, str]
    wounds: int
    wound_limit: int
    attacks_with: tuple[str, ...] = ()
    """Their chosen limb, or else their arms. Those that are destroyed are left out."""
    falls_back_on: str | None = None
    """The part that they attack with while they have none of those."""
    most_wounds: int = 0
    """The wound limit, or fewer for a body that runs out of parts before that."""


class ChopwoodProjections(GameProjections):
    def record(self, fact: Event, ledger: Ledger) -> None:
        record(fact, ledger)

    def line(self, command: Command, world: World) -> str | None:
        from scarbook.games.chopwood.words.typing_back import line

        return line(command, world) or super().line(command, world)

    def tactics(self) -> Tactics:
        from scarbook.games.chopwood.rules.tactics import ChopwoodTactics

        return ChopwoodTactics()

    def recap_wording(self) -> RecapWording:
        from scarbook.games.chopwood.words.recap import ChopwoodWording

        return ChopwoodWording()

    def odds(self, command: Command, finder: Finder) -> Odds | None:
        from scarbook.games.chopwood.words.odds import reckon

        return reckon(command, finder)

    def combatant(self, combatant: Combatant, rules: World) -> FighterView:
        fighter = cast(Fighter, combatant)
        instinct, limit, wounds = fighter.instinct(rules), fighter.limit(rules), fighter.wounds
        hurt = [part for part in fighter.parts if part.wounds]
        fragile = [part.name for part in hurt if part.lethal]
        lethal = tuple(part.name for part in fighter.parts if part.lethal)
        most = fighter.most_wounds(rules)
        limbs = fighter.own_limbs
        fallback = None if limbs else next(iter(fighter.attacking_limbs), None)
        in_danger = fighter.alive and wounds > 0
        return FighterView(
            **identity(fighter),
            traits=(
                f"d{fighter.die}",
                *([f"Death Instinct {instinct}"] if instinct else []),
                *(f"attacks with the {limb}" for limb in limbs if limb == fighter.limb),
                *([f"attacks with the {fallback}"] if fallback and fighter.alive else []),
            ),
            attacks_with=limbs,
            falls_back_on=fallback,
            condition=tuple(
                f"{part.name} {'destroyed' if part.destroyed else 'crippled'} "
                f"({part.drawback if part in hurt else 'in another shape'})"
                for part in (*hurt, *fighter.dormant)
            ),
            armour=tuple(map(_piece, fighter.armour)),
            peril=peril(fighter.name, wounds, most, fragile, lethal) if in_danger else None,
            near_death=in_danger and wounds >= most,
            die=fighter.die,
            death_instinct=instinct,
            parts={part.name: len(part.wounds) for part in fighter.parts},
            lethal_parts=lethal,
            drawbacks={part.name: part.drawback for part in hurt if part.drawback},
            wounds=wounds,
            wound_limit=limit,
            most_wounds=most,
        )


def _piece(piece: Piece) -> PieceView:
    return PieceView(
        id=piece.id,
        name=piece.name,
        destroyed=piece.destroyed,
        description=armour_notation(piece) + (", intangible" if piece.intangible else ""),
        chance=piece.chance,
        hits=piece.hits,
        max_hits=piece.max_hits,
        covers=piece.covers,
        intangible=piece.intangible,
    )
