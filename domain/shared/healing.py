"""Healing with time: the day on which a hurt will heal, and what happens when it comes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.hurts import Hurt
from scarbook.domain.decider.messages import Id, Public, Who
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import Rules, World
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.durations import TakesTime, Time
from scarbook.domain.shared.house_rules import HouseRule
from scarbook.domain.text.limits import Text


class Healing(Rules):
    """A game's part in healing."""

    heals_after: ClassVar[Mapping[str, HouseRule]] = {}
    """By severity, the house rule that gives the age at which an open wound heals, or "off"."""
    heal_all: Callable[..., Command] | None = None
    """Given `who`, the command that heals all their wounds."""
    repair_all: Callable[..., Command] | None = None

    def heal_with_time(self, draft: Draft, who: str, wound: str, scar: str | None) -> None:
        """Close one of someone's `open_wounds`, whose day has come."""
        raise NotImplementedError


class HurtEvent(Event):
    """Something befell a wound or a lasting injury. Its `label` follows "Mara's"."""

    who: Who
    hurt: Id
    label: str
    secret: bool = False

    @property
    def gm_only(self) -> bool:
        return self.secret


def about(who: str, hurt: Hurt) -> dict[str, Any]:
    """The fields of a `HurtEvent`."""
    return {"who": who, "hurt": hurt.id, "label": hurt.label, "secret": hurt.secret}


class HealingDated(HurtEvent):
    """It will heal in some `days`, on the story's `day`, and leave the `scar`."""

    topic = "table.healing_dated"
    days: Public
    day: Public
    scar: str | None = None

    def check_applies(self, world: World) -> None:
        if self.day <= world.table.day:
            raise Refusal(f"Day {self.day}, on which it was to heal, has come by that point.")

    def evolve(self, world: World) -> None:
        owner = world.get(Combatant, self.who)
        world.put(owner.with_care(self.hurt, heals_on=self.day, scar=self.scar))


class HealingSetBack(HurtEvent):
    """A new wound has cancelled the day on which it was to heal."""

    topic = "table.healing_set_back"

    def evolve(self, world: World) -> None:
        world.put(world.get(Combatant, self.who).with_care(self.hurt, heals_on=None, scar=None))


class HealingDue(HurtEvent, Remark):
    """The cure that follows took place on this `day` of a rest."""

    topic = "table.healing_due"
    day: Public


class HealWounds(TakesTime):
    """The base of a game's `heal`. With a `time`, what `heal` would close gets a day instead."""

    time_field = "time"
    for_each = "who"
    who: Who
    scar: Text | None = None
    time: Time | None = None

    def heal(self, draft: Draft) -> None:
        """Emit the cures, or raise `Needless`."""
        raise NotImplementedError

    def decide(self, draft: Draft) -> None:
        self.check_faces()
        if self.time is None:
            self.heal(draft)
            return
        self.heal(trial := Draft(draft.world, draft.number, draft.dice))
        patient, healed = (each.world.get(Combatant, self.who) for each in (draft, trial))
        left = {each.id for each in healed.hurts}
        if not (closed := [each for each in patient.hurts if each.id not in left]):
            raise Refusal(f"{patient.name} has no wound that can be given a day to heal.")
        hurts = _undated_first(patient, closed)
        days = self.days_in(draft, self.who, secret=all(each.secret for each in hurts))
        for each in hurts:
            set_day(draft, self.who, each, days, self.scar or patient.scar_due(each.id))


def _undated_first(patient: Combatant, hurts: Sequence[Hurt]) -> list[Hurt]:
    """As many of each name. So dating "the oldest Light wound" twice dates two of them."""
    free = sorted(patient.hurts, key=lambda each: bool(patient.care_of(each).heals_on))

    def take(like: Hurt) -> Hurt:
        return free.pop([(e.name, e.lasting) for e in free].index((like.name, like.lasting)))

    return list(map(take, hurts))


def set_day(draft: Draft, who: str, hurt: Hurt, days: int, scar: str | None) -> None:
    day = draft.world.table.day + days
    draft.emit(HealingDated(**about(who, hurt), days=days, day=day, scar=scar))


def healing_day(world: World, who: Combatant, hurt: Hurt) -> int | None:
    """The GM's date, or else the house rule's. One that is overdue is tomorrow."""
    day, rule = who.care_of(hurt).heals_on, world.game_as(Healing).heals_after.get(hurt.severity)
    if day is None and who.active and rule and rule.value(world) != "off":
        day = hurt.day + rule.number(world)
    return max(day, world.table.day + 1) if day is not None and who.alive else None


def whole_on(world: World, people: Iterable[Combatant]) -> int | None:
    """The last day on which any of them heals of something that is no secret."""
    days = (healing_day(world, who, e) for who in people for e in who.hurts if not e.secret)
    return max(filter(None, days), default=None)


def set_back(draft: Draft) -> None:
    """A new wound cancels the date of its part, and of any wound that it has swallowed."""
    changed = [each for each in draft.world.changed.values() if isinstance(each, Combatant)]
    for now in (each for each in changed if each.cares):
        was = draft.before.get(Combatant, now.id)
        had, has = ({each.id: each for each in who.open_wounds} for who in (was, now))
        if struck := {has[id].site for id in has.keys() - had.keys()}:
            for hurt in had.values():
                if was.care_of(hurt).heals_on and (hurt.site in struck or hurt.id not in has):
                    draft.emit(HealingSetBack(**about(now.id, hurt)))
