"""How Chopwood is shown: its combatants, and what a recap makes of their wounds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.text.english import counted, listed
from scarbook.games.chopwood.rules.notation import armour_notation
from scarbook.games.chopwood.rules.state import Fighter, Piece
from scarbook.games.chopwood.words import attacks, recap, upkeep
from scarbook.games.chopwood.words.figure import draw
from scarbook.games.chopwood.words.views import FighterView, PieceView, peril
from scarbook.projections.game import GameProjections
from scarbook.projections.views.combatants import CombatantView, identity
from scarbook.projections.views.svg import Drawing
from scarbook.projections.words.recap_notes import FATAL, GRAVE, SCRATCH, Blow, RecapNotes

if TYPE_CHECKING:
    from scarbook.projections.views.odds import Odds

# Importing these is what registers the game's tellings.
__all__ = ["ChopwoodProjections", "attacks", "upkeep"]


_LEAVES = {SCRATCH: "crippled", GRAVE: "destroyed"}
_SEVERAL = re.compile(r"([^isu]s|feet|teeth|ae)$", re.IGNORECASE)
"""The name of a part such as the legs."""


class ChopwoodProjections(GameProjections):
    def line(self, command: Command, world: World) -> str | None:
        from scarbook.games.chopwood.words.typing_back import line

        return line(command, world) or super().line(command, world)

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

    def figure(self, view: CombatantView) -> Drawing:
        return draw(cast(FighterView, view))

    def blows(self, facts: Sequence[Event]) -> list[Blow]:
        return recap.blows(facts)

    def close_calls(self, facts: Sequence[Event], notes: RecapNotes) -> None:
        recap.close_calls(facts, notes)

    def regraded(self, now: Blow, was: Blow) -> str:
        if FATAL in (now.weight, was.weight):
            return ""
        verb = "were" if _SEVERAL.search(now.what) else "was"
        return f"{now.what} {verb} {_LEAVES[now.weight]}, not {_LEAVES[was.weight]}"

    def carried(self, who: CombatantView) -> list[str]:
        fighter = cast(FighterView, who)
        harm = [
            f"{listed(parts)} {state}"
            for wounds, state in ((2, "destroyed"), (1, "crippled"))
            if (parts := [part for part, count in fighter.parts.items() if count == wounds])
        ]
        fragile = [part for part in fighter.lethal_parts if fighter.parts[part]]
        said = [f"{who.name} has {counted(fighter.wounds, 'wound')}: {'; '.join(harm)}."]
        if fighter.near_death:
            said.append("Any further wound is fatal.")
        elif fragile:
            said.append(f"Another to the {listed(fragile, 'or')} is fatal.")
        return said if harm else []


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
