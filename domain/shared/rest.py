"""Letting story time pass, and what heals in it."""

from contextlib import suppress
from dataclasses import replace
from typing import Self

from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Public, Target
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Blank, Needless, Refusal, Way
from scarbook.domain.shared.durations import TakesTime, Time
from scarbook.domain.shared.healing import Healing, HealingDue, about, healing_day, whole_on
from scarbook.domain.shared.injuries import InjuryHealed
from scarbook.domain.shared.meeting import has_pc
from scarbook.domain.text.phrases import they


class DaysPassed(Event):
    """Time passed in the story."""

    topic = "table.days_passed"
    days: Public

    def evolve(self, world: World) -> None:
        world.put(world.table.but(day=world.table.day + self.days))


class DayReached(Remark):
    """A rest has ended on this story day, in a campaign that has a calendar."""

    topic = "table.day_reached"
    day: Public


class Rest(TakesTime):
    """Let time pass: some `days`, or `until_healed`, for the `patients` or else the party.

    With `heal` and `repair`, the party's wounds and armour are then seen to as well.
    """

    topic = "table.rest"
    version = 2
    time_field = "days"
    days: Time | None = None
    until_healed: bool = False
    patients: tuple[Target, ...] = ()
    heal: bool = False
    repair: bool = False

    def resolve(self, find: Finder) -> Self:
        return self.but(patients=replace(find, left_out=[]).everyone(self.patients))

    def decide(self, draft: Draft) -> None:
        self.check_faces()
        if (self.days is not None) == self.until_healed or (self.patients and self.days):
            raise Refusal("A rest lasts some time, or until healed. Give one.", code="usage")
        world = draft.world
        days = self._until_healed(world) if self.until_healed else self.days_in(draft)
        pass_days(draft, days)
        game = world.game_as(Healing)
        for wanted, care in ((self.heal, game.heal_all), (self.repair, game.repair_all)):
            for each in party_of(world) if wanted and care else ():
                with suppress(Needless):
                    assert care
                    care(who=each.id).decide(draft)
        if world.table.calendar:
            draft.emit(DayReached(day=world.table.day))

    def _until_healed(self, world: World) -> int:
        people = [world.get(Combatant, who) for who in self.patients] or party_of(world)
        if day := whole_on(world, people):
            return day - world.table.day
        whose = they((e.name for e in people), "has", "have") if self.patients else "The party has"
        raise Needless(
            f"{whose} nothing with a day to heal on. A secret injury doesn't count.",
            Way("To set one", "heal", Blank("WHO"), **{"in": Blank("TIME")}),
            Way("To rest anyway", "rest", Blank("TIME")),
        )


def party_of(world: World) -> list[Combatant]:
    """Those whom players wait for. While there is no PC, that is all in play but the hidden."""
    people = world.everyone("party" if has_pc(world) else "active")
    return [each for each in people if each.active and not each.hidden]


def pass_days(draft: Draft, days: int) -> None:
    """The days are one fact, since a break in them would give away when something secret healed."""
    world, game = draft.world, draft.world.game_as(Healing)
    people = {each.id: each for each in (*world.active(), *world.everyone("timed"))}.values()
    due = [
        (day, who, hurt)
        for who in people
        for hurt in who.hurts
        if (day := healing_day(world, who, hurt)) and day <= world.table.day + days
    ]
    draft.emit(DaysPassed(days=days))
    for day, who, hurt in sorted(due, key=lambda each: (each[0], each[1].order)):
        draft.emit(HealingDue(**about(who.id, hurt), day=day))
        scar = who.scar_due(hurt.id)
        if hurt.lasting:
            draft.emit(InjuryHealed(**about(who.id, hurt), with_time=True, scar=scar))
        else:
            game.heal_with_time(draft, who.id, hurt.id, scar)
    draft.game.after_rest(draft)
