"""Typing some dice of a past ruling anew, by whose they are and what they are for."""

from pydantic import Field

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.faces import Place, places_in
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.state import Combatant
from scarbook.domain.errors import Blank, Refusal, Way
from scarbook.domain.history.amendment import Retouch
from scarbook.domain.text.english import listed
from scarbook.domain.text.matching import pick

AMEND_IT = Way("To give the whole ruling again", "amend", Blank("RULING"), Blank("COMMAND"))


class FixDice(Retouch):
    """Pass it to `amend`. `face` is for the first die of `who`, and `named` are by purpose.

    A name may also be that of a die which someone else rolls against their attack.
    """

    who: str
    face: int | None = None
    named: dict[str, int] = Field(default_factory=dict)

    def applied_to(self, command: Command, find: Finder) -> Command:
        if self.face is None and not self.named:
            raise Refusal("Nothing is to be changed. Give a die its face.", code="usage")
        forms = list(command.spelled_out(find.world))
        who = self._roller(forms, find)
        command = next(each for each in forms if who.id in _rollers(each))
        dice = _dice_of(command, who.id)
        typed = {} if self.face is None else {dice[0].path: (dice[0], self.face)}
        for name, face in self.named.items():
            place = pick(name, dice, f"{who.name} has no die in it that is called")
            if typed.setdefault(place.path, (place, face))[1] != face:
                raise Refusal(f"The {place.name} is given twice. Give it once.", code="usage")
        for place, face in typed.values():
            command = place.filled(command, face)
        return command

    def _roller(self, forms: list[Command], find: Finder) -> Combatant:
        ids = dict.fromkeys(who for form in forms for who in _rollers(form))
        if not (rollers := find.world.find_all(Combatant, filter(None, ids))):
            raise Refusal("It has no one's die to fix.", AMEND_IT)
        if (who := find.among(self.who, rollers)).id not in ids:
            names = listed(each.name for each in rollers)
            raise Refusal(f"{who.name} has no die in it. It has those of {names}.")
        return who


def _rollers(command: Command) -> list[str]:
    return [place.roller for place in places_in(command)]


def _dice_of(command: Command, who: str) -> list[Place]:
    """The first of each name: those that they roll, and then those rolled against them."""

    def distance(place: Place) -> tuple[bool, bool]:
        return place.roller != who, vars(place.holder).get("who") != who

    found: dict[str, Place] = {}
    for place in sorted(places_in(command), key=distance):
        if not all(distance(place)):
            found.setdefault(place.name, place)
    return list(found.values())
