"""A hit that lands: armour first, then Death Instinct, then the wound."""

from collections.abc import Callable
from typing import Literal, Self, TypeVar

from scarbook.games import kit
from scarbook.games.chopwood.rules.instinct import instinct_stops
from scarbook.games.chopwood.rules.saves import armour_stops
from scarbook.games.chopwood.rules.state import Blow, Fighter
from scarbook.games.chopwood.rules.wounds import wound

B = TypeVar("B", bound=Blow)


class HitLanded(kit.Event):
    """A hit reached `who`. `attacker` won the roll; `by` or `manner` says how it got there (C7)."""

    topic = "chopwood.hit_landed"
    is_blow = True
    who: kit.Who
    part: str
    attacker: kit.Who | None
    by: kit.Who | None = None
    manner: Literal["mishap", "ploy"] | None = None
    through: bool = False
    no_save: bool = False

    @property
    def dealer(self) -> str | None:
        """Who is credited with it. A mishap is the target's own doing, so no one is."""
        return self.by or (None if self.manner == "mishap" else self.attacker)


class Hit(kit.Command, Blow):
    """A hit with no roll to win: a trap, a fall, the GM's word."""

    topic = "chopwood.hit"
    for_each = "target"
    spares_those_who_left = True
    target: kit.Who

    def resolve(self, find: kit.Finder) -> Self:
        target = find.one(Fighter, self.target)
        return resolve_blow(self, target, find).but(target=target.id)

    def decide(self, draft: kit.Draft) -> None:
        check_blow(draft, self.target, self)
        kit.engage_in_hit(draft, self.target, self.by)
        land(draft, self.target, self, attacker=None)

    def mend(self, world: kit.World) -> Self | None:
        draft = kit.Draft.to_look_at(world)
        return as_far_as_possible(self, lambda hit: check_blow(draft, hit.target, hit))


def as_far_as_possible(blow: B, check: Callable[[B], object]) -> B | None:
    """A blow without whichever piece, ally or limb it can no longer have. None if that won't do."""
    named = {name: value for name, value in blow if name in ("on", "by", "limb") and value}
    bare = blow.but(**dict.fromkeys(named))

    def passes(**words: object) -> bool:
        return kit.possible(lambda: check(bare.but(**words)))

    kept = {name: value for name, value in named.items() if passes(**{name: value})}
    return bare.but(**kept) if passes() else None


def resolve_blow(blow: B, target: Fighter, find: kit.Finder) -> B:
    return blow.but(
        part=target.find_part(blow.part).name,
        on=None if blow.on is None else find.gear(target, blow.on, target.armour).id,
        by=None if blow.by is None else find.combatant(blow.by).id,
    )


def check_blow(draft: kit.Draft, who: str, blow: Blow) -> None:
    """Refuse what is impossible as declared, whether or not the blow goes on to land."""
    target = draft.active(Fighter, who)
    if target.part(blow.part).destroyed:
        raise kit.Refusal(
            f"{target.name} has lost their {blow.part}.", advice="Aim at another part."
        )
    for name, face in (("save", blow.save), ("Death Instinct", blow.instinct)):
        if face is not None:
            kit.Die(name, who, "", 6, f"{target.name}'s {name}").check(face)
    if blow.on and not (piece := target.piece(blow.on)).protects(blow.part):
        raise kit.Refusal(
            f"{piece.name} doesn't protect {target.name}'s {blow.part}.",
            advice="Name an intact piece that does, or none.",
        )
    if blow.by == who:
        raise kit.Refusal(f"{target.name} can't deal their own wound. For a blunder, say mishap.")
    if blow.by:
        draft.active(Fighter, blow.by)


def land(draft: kit.Draft, who: str, blow: Blow, attacker: str | None) -> bool:
    """Apply a hit, and tell whether it wounded."""
    how = blow.model_dump(include={"part", "by", "manner", "through", "no_save"})
    hit = HitLanded(who=who, attacker=attacker, **how)
    draft.emit(hit)
    saves = () if blow.no_save else (armour_stops, instinct_stops)
    if any(stops(draft, who, blow, attacker or "") for stops in saves):
        return False
    wound(draft, who, blow.part, hit.dealer, roller=attacker)
    return True
