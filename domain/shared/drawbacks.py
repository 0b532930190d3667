"""What a wound or an injury costs its owner, and the prosthetic that ends that."""

from typing import ClassVar, Self

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Id, Public, Who
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Needless, Refusal, Way
from scarbook.domain.shared.effects import Size, shows_in_rolls
from scarbook.domain.shared.injuries import hurts_called, unknown_hurt
from scarbook.domain.text.english import quoted
from scarbook.domain.text.limits import Text
from scarbook.domain.text.matching import BareName, key_of, matches, not_found, only


class DrawbackChanged(Event):
    """A wound or an injury has a new drawback, by the GM's word or through a prosthetic."""

    topic = "table.drawback_changed"
    who: Who
    part: str
    wound: Id
    drawback: str
    prosthetic: bool
    minus: Public = 0
    secret: bool = False

    @property
    def gm_only(self) -> bool:
        return self.secret

    def evolve(self, world: World) -> None:
        owner = world.get(Combatant, self.who)
        for hurt in (each for each in owner.hurts if each.id == self.wound):
            for earlier in (each for each in owner.hurts if each.site == hurt.site):
                owner = owner.with_care(earlier.id, minus=0)
            fitted = self.prosthetic or owner.care_of(hurt).prosthetic
            given = self.model_dump(include={"drawback", "minus"})
            world.put(owner.with_care(hurt.id, prosthetic=fitted, **given))


class SetDrawback(Command):
    """Say what a wound or an injury costs, or with `prosthetic` what now stands in for the loss."""

    topic = "table.set_drawback"
    fact: ClassVar[type[DrawbackChanged]] = DrawbackChanged
    for_each = "who"
    sets = ("who", "part")
    who: Who
    part: str
    drawback: Text
    prosthetic: bool = False
    minus: Size = 0

    def resolve(self, find: Finder) -> Self:
        """What is hurt comes before a part that is not."""
        owner, typed = find.combatant(self.who), self.part
        parts = list(map(BareName, owner.body_parts))
        hurts = list({key_of(each.name): BareName(each.name) for each in owner.hurts}.values())
        names = [each.name for each in matches(typed, hurts) or matches(typed, parts)]
        if names := names or hurts_called(typed, owner, find):
            return self.but(who=owner.id, part=only(typed, list(map(BareName, names))).name)
        if parts:
            raise not_found(typed, owner.body_parts, f"{owner.name} has no part called")
        raise unknown_hurt(typed, owner)

    def decide(self, draft: Draft) -> None:
        owner = draft.living(Combatant, self.who)
        if not (hurts := [each for each in owner.hurts if key_of(each.name) == key_of(self.part)]):
            is_part = self.part in owner.body_parts
            what = (
                f"wound to the {self.part}" if is_part else f"wound or injury {quoted(self.part)}"
            )
            raise Needless(f"{owner.name} has no {what}.", Way("To list the wounds", "injuries"))
        hurt = hurts[-1]
        if hurt.secret and self.minus:
            raise shows_in_rolls()
        if self.prosthetic and self.minus:
            raise Refusal("A prosthetic ends a minus. Give a new drawback after it.", code="usage")
        part = hurt.name if hurt.site == hurt.part else hurt.label
        given = self.model_dump(exclude={"part"})
        draft.emit(self.fact(**given, part=part, wound=hurt.id, secret=hurt.secret))
