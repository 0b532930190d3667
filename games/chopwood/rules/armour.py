"""Armour: putting it on, its wear, repairing it and handing it over (C12, C17, C18, C22)."""

from typing import Literal, Self

from scarbook.games import kit
from scarbook.games.chopwood.rules.house_rules import MAX_ARMOUR_HITS
from scarbook.games.chopwood.rules.notation import ArmourSpec, parse_armour
from scarbook.games.chopwood.rules.state import Fighter, Piece
from scarbook.games.chopwood.rules.weapons import check_name_is_free
from scarbook.games.kit.text import listed


class ArmourWorn(kit.Event):
    """Someone put on a new piece."""

    topic = "chopwood.armour_worn"
    prepares = True
    who: kit.Who
    piece: Piece

    def evolve(self, world: kit.World) -> None:
        wearer = world.get(Fighter, self.who)
        world.put(wearer.but(armour=(*wearer.armour, self.piece)))


class PieceEvent(kit.Event):
    """Something happened to a piece that `who` wears."""

    who: kit.Who
    piece: kit.Id
    name: str

    @classmethod
    def of(cls, who: str, piece: Piece, **fields: object) -> Self:
        return cls(who=who, piece=piece.id, name=piece.name, **fields)

    def check_applies(self, world: kit.World) -> None:
        piece = world.get(Fighter, self.who).piece(self.piece)
        most = self.max_hits if isinstance(self, ArmourStacked) else piece.max_hits
        if vars(self).get("hits_left", 0) > most:
            raise kit.Refusal(f"{piece.name} can't have so many hits left at that point.")

    def _change(self, world: kit.World, **changes: int) -> None:
        wearer = world.get(Fighter, self.who)
        changed = wearer.piece(self.piece).but(**changes)
        armour = (changed if each.id == self.piece else each for each in wearer.armour)
        world.put(wearer.but(armour=tuple(armour)))

    def _take_off(self, world: kit.World) -> Piece:
        wearer = world.get(Fighter, self.who)
        world.put(wearer.but(armour=tuple(p for p in wearer.armour if p.id != self.piece)))
        return wearer.piece(self.piece)


class ArmourHit(PieceEvent):
    """A piece took a hit, by stopping a blow or because one went through it."""

    topic = "chopwood.armour_hit"
    cause: Literal["stopped", "through"]
    hits_left: kit.Secret

    def evolve(self, world: kit.World) -> None:
        self._change(world, hits=self.hits_left)


class ArmourDestroyed(PieceEvent):
    """A piece has no hits left, and can't be repaired."""

    topic = "chopwood.armour_destroyed"

    def evolve(self, world: kit.World) -> None:
        self._change(world, destroyed=True)


class ArmourRepaired(PieceEvent):
    """A piece got hits back."""

    topic = "chopwood.armour_repaired"
    prepares = True
    hits_left: kit.Secret
    max_hits: kit.Secret

    def evolve(self, world: kit.World) -> None:
        self._change(world, hits=self.hits_left)


class ArmourStacked(PieceEvent):
    """A piece was upgraded with more of the same."""

    topic = "chopwood.armour_stacked"
    prepares = True
    chance: kit.Secret
    hits_left: kit.Secret
    max_hits: kit.Secret

    def evolve(self, world: kit.World) -> None:
        self._change(
            world, chance=self.chance, hits=self.hits_left, max_hits=self.max_hits, stacked=True
        )


class ArmourGiven(PieceEvent):
    """A piece changed hands, with its damage."""

    topic = "chopwood.armour_given"
    prepares = True
    to: kit.Who

    def evolve(self, world: kit.World) -> None:
        piece, receiver = self._take_off(world), world.get(Fighter, self.to)
        world.put(receiver.but(armour=(*receiver.armour, piece)))


class ArmourDropped(PieceEvent):
    """A piece was discarded."""

    topic = "chopwood.armour_dropped"
    prepares = True

    def evolve(self, world: kit.World) -> None:
        self._take_off(world)


class Wear(kit.Command):
    """Put on armour, given in the author's notation."""

    topic = "chopwood.wear"
    version = 2
    for_each = "who"
    who: kit.Who
    armour: ArmourSpec

    @classmethod
    def of(cls, who: str, notation: str, *, intangible: bool = False) -> Self:
        """From `Vest: 2 in 6 for torso (2 hits remain)`."""
        spec = parse_armour(notation)
        return cls(who=who, armour=spec.but(intangible=intangible or spec.intangible))

    def decide(self, draft: kit.Draft) -> None:
        spec, wearer = self.armour, draft.living(Fighter, self.who)
        most = MAX_ARMOUR_HITS.number(draft.world)
        if not 1 <= spec.chance <= 6:
            raise kit.Refusal(f"{spec.name} can't be {spec.chance} in 6. Give a chance of 1 to 6.")
        if spec.max_hits > most:
            raise kit.Refusal(
                f"{spec.name} can't have {spec.max_hits} hits.",
                kit.Way("To raise the limit", "rule", MAX_ARMOUR_HITS.name, spec.max_hits),
                advice=f"Give at most {most}.",
            )
        if not 1 <= spec.hits <= spec.max_hits:
            raise kit.Refusal(
                f"{spec.name} can't have {spec.hits} of {spec.max_hits} hits. "
                "Give at least 1, and no more than its maximum."
            )
        _check_distinct(wearer, spec.name)
        covers = tuple(dict.fromkeys(wearer.find_part(part).name for part in spec.covers))
        piece = Piece(id=draft.new_id("g"), **spec.but(covers=covers).model_dump())
        draft.emit(ArmourWorn(who=self.who, piece=piece))


class Stack(kit.GearCommand):
    """Upgrade a piece, once, with more of the same: +1 chance, or +2 hits (C17)."""

    topic = "chopwood.stack"
    for_each = "who"
    gain: Literal["chance", "hits"]

    def decide(self, draft: kit.Draft) -> None:
        wearer = draft.world.get(Fighter, self.who)
        piece = _intact(wearer, self.gear)
        if piece.stacked:
            raise kit.Refusal(
                f"{piece.name} has been stacked once.",
                kit.Way("To put on a different layer", "wear", wearer.name, kit.Blank("NOTATION")),
            )
        chance, hits, max_hits = piece.chance, piece.hits, piece.max_hits
        most = MAX_ARMOUR_HITS.number(draft.world)
        if self.gain == "chance":
            if chance == 6:
                raise kit.Refusal(
                    f"{piece.name} is 6 in 6 already.", advice="Stack its hits instead."
                )
            chance += 1
        else:
            if max_hits >= most:
                raise kit.Refusal(
                    f"{piece.name} is at the limit of hits.", advice="Stack its chance instead."
                )
            hits, max_hits = min(hits + 2, most), min(max_hits + 2, most)
        fact = ArmourStacked.of(self.who, piece, chance=chance, hits_left=hits, max_hits=max_hits)
        draft.emit(fact)


class Repair(kit.GearCommand):
    """Give a damaged piece `hits` back, or all of them (C18)."""

    topic = "chopwood.repair"
    for_each = "who"
    hits: int | None = None

    def decide(self, draft: kit.Draft) -> None:
        wearer = draft.world.get(Fighter, self.who)
        piece = _intact(wearer, self.gear)
        if piece.hits == piece.max_hits:
            raise kit.Needless(f"{piece.name} is whole.", *_stacking(wearer, piece))
        if self.hits is not None and self.hits < 1:
            raise kit.Refusal("A repair restores at least 1 hit. Give no number to restore all.")
        hits = min(piece.hits + (self.hits or piece.max_hits), piece.max_hits)
        draft.emit(ArmourRepaired.of(self.who, piece, hits_left=hits, max_hits=piece.max_hits))


class RepairAll(kit.Command):
    """Repair each of someone's damaged pieces."""

    topic = "chopwood.repair_all"
    for_each = "who"
    who: kit.Who
    hits: int | None = None

    def decide(self, draft: kit.Draft) -> None:
        wearer = draft.world.get(Fighter, self.who)
        if not (damaged := [piece for piece in wearer.armour if 0 < piece.hits < piece.max_hits]):
            raise kit.Needless(
                f"{wearer.name} has nothing that can be repaired.",
                kit.Way("To list their armour", "armour", wearer.name),
            )
        for piece in damaged:
            Repair(who=self.who, gear=piece.id, hits=self.hits).decide(draft)


def give(draft: kit.Draft, who: str, gear: str, to: str) -> None:
    piece = _intact(draft.world.get(Fighter, who), gear)
    receiver = draft.world.get(Fighter, to)
    _check_distinct(receiver, piece.name)
    if not any(piece.protects(part.name) for part in receiver.parts):
        raise kit.Refusal(
            f"{piece.name} covers {listed(piece.covers)}, which {receiver.name} doesn't have.",
            advice="Give it to someone that it fits.",
        )
    draft.emit(ArmourGiven.of(who, piece, to=to))


def drop(draft: kit.Draft, who: str, gear: str) -> None:
    draft.emit(ArmourDropped.of(who, draft.world.get(Fighter, who).piece(gear)))


def copy_armour(draft: kit.Draft, model: Fighter, who: str) -> None:
    """Dress someone in whole copies of those of the model's pieces that they lack."""
    for piece in sorted(model.armour, key=lambda piece: piece.destroyed):
        # The copy's id names its original, so an amendment to the model can't mix copies up.
        copy = piece.but(id=f"{piece.id}/{who}.{draft.number}", hits=piece.max_hits)
        if not draft.world.get(Fighter, who).gear_called(piece.name):
            draft.emit(ArmourWorn(who=who, piece=copy.but(destroyed=False)))


def _intact(wearer: Fighter, gear: str) -> Piece:
    if (piece := wearer.piece(gear)).destroyed:
        raise kit.Refusal(
            f"{piece.name} is destroyed, for good.",
            kit.Way("To discard it", "drop", wearer.name, piece.name),
            kit.Way("To put on a new one", "wear", wearer.name, kit.Blank("NOTATION")),
        )
    return piece


def _check_distinct(wearer: Fighter, name: str) -> None:
    if isinstance(worn := wearer.gear_called(name), Piece):
        raise kit.Refusal(
            f"{wearer.name} already wears {worn.name}, and layers must be distinct.",
            *_stacking(wearer, worn),
        )
    check_name_is_free(wearer, name)


def _stacking(wearer: Fighter, piece: Piece) -> list[kit.Way]:
    gains = () if piece.stacked else ("chance", "hits")
    return [
        kit.Way(f"To raise its {gain}", "stack", wearer.name, piece.name, gain) for gain in gains
    ]
