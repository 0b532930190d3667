"""Wounds: what they do to a part, and when they kill (C2, C3)."""

from scarbook.games import kit
from scarbook.games.chopwood.rules.state import Fighter, Wound
from scarbook.games.kit.text import key_of

_FATAL = "Fatal"
# A part's drawback when crippled, and when destroyed.
_DRAWBACKS = {
    "head": ("Dazed, and slow to notice things", _FATAL),
    "torso": ("Short of breath, and quick to tire", _FATAL),
    "arms": ("A weak and clumsy grip", "Can't hold or carry anything"),
    "legs": ("Limps, and can't run", "Can't walk unaided"),
}
_ANY_DRAWBACK = ("Works badly", "Lost")
DEFAULT_DRAWBACKS = frozenset(_ANY_DRAWBACK).union(*_DRAWBACKS.values())


class WoundTaken(kit.Event):
    """A part took a wound. `dealer` is credited with it, and `roller` won the roll (C7).

    `wounds` counts the part's wounds and `total` the body's, this one included. `fragile`
    are the lethal parts that are now wounded.
    """

    topic = "chopwood.wound_taken"
    who: kit.Who
    part: str
    wound: kit.Id
    dealer: kit.Who | None
    roller: kit.Who | None
    drawback: str
    wounds: kit.Public
    total: kit.Public
    limit: kit.Public
    fragile: tuple[str, ...]
    fatal: bool

    @property
    def effect(self) -> str:
        """The drawback, which is stored by the part's name. A zombie outlives its torso."""
        return _ANY_DRAWBACK[1] if self.drawback == _FATAL and not self.fatal else self.drawback

    def check_applies(self, world: kit.World) -> None:
        if not (fighter := world.get(Fighter, self.who)).has(self.part):
            raise kit.Refusal(f"{fighter.name} has no {self.part} at that point.")

    def evolve(self, world: kit.World) -> None:
        fighter = world.get(Fighter, self.who)
        part = fighter.part(self.part)
        wound = Wound(id=self.wound, day=world.table.day, drawback=self.effect, fatal=self.fatal)
        world.put(fighter.with_part(part.but(wounds=(*part.wounds, wound))))


class LimitOutOfReach(kit.Remark):
    """A small body runs out of parts before its wound limit. It lives with `most` at the most."""

    topic = "chopwood.limit_out_of_reach"
    who: kit.Who
    most: kit.Public


class PartDestroyed(kit.Event):
    """A part took its second wound."""

    topic = "chopwood.part_destroyed"
    who: kit.Who
    part: str

    def evolve(self, world: kit.World) -> None:
        fighter = world.get(Fighter, self.who)
        world.put(fighter.with_part(fighter.part(self.part).but(destroyed=True)))


def wound(
    draft: kit.Draft, who: str, part_name: str, dealer: str | None, roller: str | None
) -> None:
    target = draft.world.get(Fighter, who)
    part = target.part(part_name)
    limit, total = target.limit(draft.world), target.counted_wounds(draft.world) + 1
    destroys = bool(part.wounds)
    kills_outright = destroys and part.lethal
    fatal = kills_outright or total > limit
    draft.emit(
        WoundTaken(
            who=who,
            part=part.name,
            wound=draft.new_id("w"),
            dealer=dealer,
            roller=roller,
            drawback=_DRAWBACKS.get(key_of(part.name), _ANY_DRAWBACK)[destroys],
            wounds=len(part.wounds) + 1,
            total=total,
            limit=limit,
            fragile=tuple(p.name for p in target.parts if p.lethal and (p.wounds or p is part)),
            fatal=fatal,
        )
    )
    if destroys:
        draft.emit(PartDestroyed(who=who, part=part.name))
    if fatal:
        cause = f"with their {part.name} destroyed" if kills_outright else f"of {total} wounds"
        draft.emit(kit.Died(who=who, cause=cause, killer=dealer))
    elif (most := target.most_wounds(draft.world)) < limit:
        draft.emit(LimitOutOfReach(who=who, most=most))
