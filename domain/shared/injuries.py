"""Lasting injuries: harm outside a game's own wounds, such as a broken nose or a curse."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from scarbook.domain.decider.commands import Command, possible, stands
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.hurts import Hurt, LastingInjury
from scarbook.domain.decider.messages import Id, Public, Who
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Blank, Needless, Refusal, Way
from scarbook.domain.shared.durations import TakesTime, Time
from scarbook.domain.shared.effects import Size, shows_in_rolls
from scarbook.domain.shared.healing import Healing, HealWounds, HurtEvent, about, set_day
from scarbook.domain.text.english import listed, quoted
from scarbook.domain.text.limits import Name, Phrase, Text
from scarbook.domain.text.matching import BareName, key_of, matches, not_found, only, pick

MOST_INJURIES = 50


class Injured(Event):
    """Someone has a lasting injury, which takes `minus` off their rolls."""

    topic = "table.injured"
    who: Who
    injury: Id
    text: str
    part: str | None
    minus: Public
    secret: bool

    @property
    def gm_only(self) -> bool:
        return self.secret

    def evolve(self, world: World) -> None:
        owner, given = world.get(Combatant, self.who), self.model_dump(include={"text", "part"})
        injury = LastingInjury(id=self.injury, day=world.table.day, secret=self.secret, **given)
        owner = owner.but(lasting_injuries=(*owner.lasting_injuries, injury))
        world.put(owner.with_care(self.injury, minus=self.minus))


class InjuryHealed(HurtEvent):
    """A lasting injury is gone, by the GM's word or with time. The ledger keeps it."""

    topic = "table.injury_healed"
    with_time: bool
    scar: str | None = None

    def evolve(self, world: World) -> None:
        had = world.get(Combatant, self.who).lasting_injuries
        left = tuple(each for each in had if each.id != self.hurt)
        world.change(Combatant, self.who, lasting_injuries=left)


class Injure(TakesTime):
    """Give someone a lasting injury. With no time in `heals`, it lasts until it is healed."""

    topic = "table.injure"
    time_field = "heals"
    for_each = "who"
    who: Who
    text: Phrase
    part: Name | None = None
    heals: Time | None = None
    scar: Text | None = None
    minus: Size = 0
    secret: bool = False

    def decide(self, draft: Draft) -> None:
        self.check_faces()
        if self.secret and self.minus:
            raise shows_in_rolls()
        if self.scar and self.heals is None:
            raise Refusal(
                "A scar comes when it heals. Say when that is, or give the scar to `heal`.",
                code="usage",
            )
        owner, part = draft.active(Combatant, self.who), self.part
        if len(owner.lasting_injuries) >= MOST_INJURIES:
            raise Refusal(
                f"{owner.name} has {MOST_INJURIES} lasting injuries, the most there can be.",
                Way("To heal one", "heal", owner.name, Blank("INJURY")),
            )
        if part and (parts := list(map(BareName, owner.body_parts))):
            part = pick(part, parts, f"{owner.name} has no part called").name
        given = self.model_dump(include={"who", "text", "minus", "secret"})
        draft.emit(Injured(injury=draft.new_id("i"), part=part, **given))
        if self.heals is not None:
            hurt = draft.world.get(Combatant, self.who).lasting_injuries[-1].hurt
            days = self.days_in(draft, self.who, secret=self.secret)
            set_day(draft, self.who, hurt, days, self.scar)


class HealInjury(HealWounds):
    """Heal a lasting injury, now or in some `time`. Part of its text is enough.

    Words that are meant for the game's own wounds lead to the command `otherwise`.
    """

    topic = "table.heal_injury"
    injury: str = ""
    otherwise: SkipJsonSchema[Command | None] = Field(default=None, exclude=True)

    def resolve(self, find: Finder) -> Any:
        """A wound that can be healed comes first, unless the words are an injury's whole text."""
        owner, typed = find.combatant(self.who), self.injury
        found = hurts_called(typed, owner, find, lambda hurt: hurt.lasting)
        own, is_exact = self._for_wounds(find, owner), key_of(typed) in map(key_of, found)
        if own and not found:
            return own.resolve(find)
        if own and not is_exact and possible(partial(own.resolve, find)):
            has_it = any(each.text in found for each in owner.lasting_injuries)
            if not has_it or stands(find.world, own.resolve(find)):
                return own.resolve(find)
        if typed and not found:
            raise unknown_hurt(typed, owner)
        name = only(typed, list(map(BareName, found))).name if typed else ""
        return self.but(who=owner.id, injury=name, otherwise=None)

    def _for_wounds(self, find: Finder, owner: Combatant) -> Command | None:
        if self.otherwise:
            return self.otherwise.but(who=f"@{owner.id}")
        heal_all = None if self.injury else find.world.game_as(Healing).heal_all
        care = self.model_dump(include={"scar", "time", "faces"}, exclude_defaults=True)
        return heal_all(who=f"@{owner.id}", **care) if heal_all else None

    def heal(self, draft: Draft) -> None:
        owner = draft.living(Combatant, self.who)
        for hurt in (each.hurt for each in owner.lasting_injuries):
            if key_of(hurt.name) == key_of(self.injury):
                scar = self.scar or owner.scar_due(hurt.id)
                draft.emit(InjuryHealed(**about(self.who, hurt), with_time=False, scar=scar))
                return
        held = listed(quoted(each.text) for each in owner.lasting_injuries)
        raise Needless(
            f"{owner.name} has no injury {quoted(self.injury)}."
            if self.injury
            else "Say which injury heals.",
            advice=f"They have {held or 'none'}.",
        )


def hurts_called(
    typed: str, owner: Combatant, find: Finder, wanted: Callable[[Hurt], bool] = bool
) -> list[str]:
    """Their own names, or else anyone's, so that `heal party curse` can pass over the rest."""

    def among(*people: Combatant) -> list[str]:
        hurts = {key_of(each.name): each for who in people for each in who.hurts if wanted(each)}
        return [each.name for each in matches(typed, list(hurts.values()))]

    return among(owner) or (among(*find.world.active()) if typed else [])


def unknown_hurt(typed: str, owner: Combatant) -> Refusal:
    names, way = (each.name for each in owner.hurts), Way("To list them", "injuries", owner.name)
    return not_found(typed, names, f"{owner.name} has no wound or injury", way)


def no_wound(owner: Combatant, what: str = "wound") -> Needless:
    """For a `heal` that finds nothing to do. It points to the injuries, which must be named."""
    cause = f"{owner.name} has no {what}."
    if not owner.lasting_injuries:
        return Needless(cause, Way("To list the wounds", "injuries"))
    example = Way("For example", "heal", owner.name, owner.lasting_injuries[0].text)
    return Needless(cause, example, advice="A lasting injury is healed only by its name.")
