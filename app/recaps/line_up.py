"""Who is in a fight at some moment, and how they stand."""

from collections.abc import Iterable
from dataclasses import dataclass

from scarbook.app.reading.reader import Reader
from scarbook.domain.decider.state import Combatant, Fight, Member
from scarbook.projections.views.combatants import FightView

_GONE = ("dead", "fled", "yielded", "retired")


@dataclass(frozen=True)
class LineUp:
    fight: FightView
    sides: dict[str, int]
    """Of those whom the reader may see, in the order in which they joined."""
    fates: dict[str, str]
    """Why each is out of the fight, for those who are."""
    winner: int | None

    @property
    def standing(self) -> list[str]:
        return [who for who in self.sides if who not in self.fates]

    @property
    def there(self) -> list[str]:
        """The unconscious too."""
        return [who for who in self.sides if self.fates.get(who) not in _GONE]


class LineUps:
    """Ask about each fight in the order of play.

    A fight that is never ended gathers the dead of a whole campaign. So after the first look, only
    those are read who were still there, are `also` asked about, or have `returned` to play.
    """

    def __init__(self, reader: Reader) -> None:
        self._reader, self._wording = reader, reader.viewer.projections
        self._there: dict[str, list[str]] = {}
        self.returned: set[str] = set()

    def forget(self) -> None:
        """For when some rulings have been passed over."""
        self._there.clear()

    def at(self, id: str, position: int, also: Iterable[str] = ()) -> LineUp | None:
        """None if the reader knew of no such fight then."""
        world, viewer = self._reader.transaction.world(position), self._reader.viewer.at(position)
        if (fight := world.find(Fight, id)) is None or not viewer.screen.sees_fight(id):
            return None
        if id in self._there:
            asked = (Member.id_of(id, who) for who in {*self._there[id], *also, *self.returned})
            members = sorted(world.find_all(Member, asked), key=lambda each: each.order)
        else:
            members = world.members(id)
        sides, fates = {}, {}
        self._there[id] = []
        for member in members:
            who = world.get(Combatant, member.who)
            left = member.left or ("retired" if who.retired else self._wording.down(who))
            if fate := left if who.alive else "dead":
                fates[who.id] = fate
            if fate not in _GONE:
                self._there[id].append(who.id)  # The hidden too, who may yet be seen.
            if viewer.screen.name(who):
                sides[who.id] = member.side
        seen = {who: fate for who, fate in fates.items() if who in sides}
        return LineUp(viewer.fight_view(fight, world, members), sides, seen, fight.winner)
