"""Wounds: the two scales, how they add up, and where each ends (U5, U6)."""

from typing import Any

from scarbook.games import kit
from scarbook.games.kit.text import counted
from scarbook.games.underworld.rules.state import Fighter, Scale, Severity, Tally, Wound


class WoundEvent(kit.Event):
    """A scale has a new wound. `tally` includes it, and `final` says that it ends the scale."""

    who: kit.Who
    wound: kit.Id
    scale: Scale
    dealer: kit.Who | None
    tally: Tally
    final: bool
    already_out: bool = False
    """Whether the scale had ended before: a non-lethal wound to the unconscious."""

    def _add(self, world: kit.World, severity: Severity, instead_of: tuple[str, ...] = ()) -> None:
        fighter = world.get(Fighter, self.who)
        kept = (wound for wound in fighter.wounds if wound.id not in instead_of)
        new = Wound(id=self.wound, scale=self.scale, severity=severity, final=self.final)
        world.put(fighter.but(wounds=(*kept, new.but(day=world.table.day))))


class WoundTaken(WoundEvent):
    """Someone took a wound. `tally` includes it, and `final` says that it ends its scale."""

    topic = "underworld.wound_taken"
    is_blow = True
    severity: Severity

    def evolve(self, world: kit.World) -> None:
        self._add(world, self.severity)


class WoundsConverted(WoundEvent):
    """The Light wounds `replaced` became one Serious wound. `dealer` dealt the last of them."""

    topic = "underworld.wounds_converted"
    replaced: tuple[kit.Id, ...]

    def evolve(self, world: kit.World) -> None:
        self._add(world, "serious", instead_of=self.replaced)


class KnockedOut(kit.Event):
    """Someone came to the end of the non-lethal scale."""

    topic = "underworld.knocked_out"
    who: kit.Who
    dealer: kit.Who | None

    def evolve(self, world: kit.World) -> None:
        world.change(Fighter, self.who, conscious=False)


class Hit(kit.Command):
    """Deal a wound with no throw: a trap, a fall, the GM's say-so. It is credited to `by`."""

    topic = "underworld.hit"
    version = 2
    for_each = "target"
    spares_those_who_left = True
    target: kit.Who
    severity: Severity
    scale: Scale = "lethal"
    by: kit.Target | None = None

    def decide(self, draft: kit.Draft) -> None:
        name = draft.active(Fighter, self.target).name
        if self.by == self.target:
            raise kit.Refusal(f"{name} can't deal their own wound. For an accident, credit no one.")
        if self.by:
            draft.active(Fighter, self.by)
        kit.engage_in_hit(draft, self.target, self.by)
        wound(draft, self.target, self.scale, self.severity, dealer=self.by)


def wound(draft: kit.Draft, who: str, scale: Scale, severity: Severity, dealer: str | None) -> None:
    """One blow can take both steps: a last Light wound makes a last Serious one."""
    target = draft.world.get(Fighter, who)
    already_out = scale == "non-lethal" and not target.conscious
    tally = target.tally(scale, draft.world)
    tally = tally.but(
        light=tally.light + (severity == "light"), serious=tally.serious + (severity == "serious")
    )

    def converts() -> bool:
        return severity == "light" and tally.light >= tally.lights_per_serious

    def drops() -> bool:
        return not already_out and (severity == "out" or tally.serious >= tally.serious_to_drop)

    def fields() -> dict[str, Any]:
        """Those of any `WoundEvent`, as things stand."""
        blow = {"who": who, "scale": scale, "dealer": dealer, "already_out": already_out}
        return {**blow, "wound": draft.new_id("w"), "tally": tally, "final": final}

    final = drops() and not converts()
    draft.emit(WoundTaken(**fields(), severity=severity))
    # It takes more than one pass only where the house rule was lowered past the wounds held.
    while converts() and not final:
        lights = draft.world.get(Fighter, who).wounds_on(scale, "light")
        replaced = tuple(each.id for each in lights[: tally.lights_per_serious])
        tally = tally.but(light=tally.light - len(replaced), serious=tally.serious + 1)
        final = drops()
        draft.emit(WoundsConverted(**fields(), replaced=replaced))
    if final and scale == "lethal":
        worn_down = f"of {counted(tally.serious, 'Serious wound')}"
        cause = "of a single blow" if severity == "out" else worn_down
        draft.emit(kit.Died(who=who, cause=cause, killer=dealer))
    elif final:
        draft.emit(KnockedOut(who=who, dealer=dealer))
