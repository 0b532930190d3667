"""Wounds, lasting injuries and scars as a reader sees them, in any game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from scarbook.domain.decider.hurts import Hurt
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.shared.healing import healing_day
from scarbook.domain.text.english import counted


@dataclass(frozen=True, kw_only=True)
class LastingInjuryView:
    text: str
    part: str | None
    minus: int
    heals_on: int | None


@dataclass(frozen=True, kw_only=True)
class HurtView:
    """A wound or a lasting injury that is still open. The wounds of one part are one hurt."""

    id: str = field(metadata={"json": False})
    """That of its entry in the ledger."""
    name: str
    """What a GM types for it."""
    title: str
    """As "arms", "Serious wound" or "Broken nose"."""
    part: str | None
    lasting: bool
    secret: bool
    drawback: str | None
    """The GM's own words, if the game's `condition` doesn't give them."""
    minus: int
    prosthetic: bool
    heals_on: int | None
    days_left: int | None
    heals: str | None
    """As "day 43", or its date."""

    @property
    def is_notable(self) -> bool:
        """Whether there is more to it than a wound that the game shows."""
        return bool(self.lasting or self.drawback or self.minus or self.prosthetic or self.heals)

    @property
    def description(self) -> str:
        remarks = (
            self.prosthetic and "fitted with a prosthetic",
            self.drawback,
            self.minus and f"-{self.minus} to rolls",
            self.days_left and f"heals in {counted(self.days_left, 'day')}, on {self.heals}",
            self.secret and "secret",
        )
        where = f" ({self.part})" if self.lasting and self.part else ""
        said = "; ".join(each for each in remarks if isinstance(each, str))
        return self.title + where + (f": {said}" if said else "")


@dataclass(frozen=True, kw_only=True)
class ScarView:
    id: str = field(metadata={"json": False})
    """That of its entry in the ledger."""
    part: str | None
    text: str
    secret: bool


def hurt_views(who: Combatant, rules: World, day_name: Callable[[int], str]) -> Iterator[HurtView]:
    sites: dict[str, list[Hurt]] = {}
    for hurt in who.hurts:
        sites.setdefault(hurt.site, []).append(hurt)
    for together in sites.values():
        hurt = together[-1]
        care, day = who.care_of(hurt), healing_day(rules, who, hurt)
        yield HurtView(
            id=hurt.id,
            name=hurt.name,
            title=hurt.title,
            part=hurt.part,
            lasting=hurt.lasting,
            secret=hurt.secret,
            drawback=None if hurt.drawback else care.drawback,
            minus=0 if hurt.dormant else sum(who.care_of(each).minus for each in together),
            prosthetic=care.prosthetic,
            heals_on=day,
            days_left=day and day - rules.table.day,
            heals=day_name(day) if day else None,
        )
