"""Which fight a ruling goes to, when several may be open.

It is the one that the GM named, else the one that its fighters are in, else the GM's own. What
happens when there is none of those is up to the command.
"""

from collections.abc import Iterable

from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Id
from scarbook.domain.decider.state import Combatant, Fight, Member
from scarbook.domain.decider.world import World
from scarbook.domain.errors import SAME, Blank, Refusal, Way
from scarbook.domain.text.english import listed

NEW_FIGHT = Blank("NAME"), Blank("WHO"), "vs", Blank("WHO")
START_ONE = Way("To start one", "fight", *NEW_FIGHT)


def own_fight(world: World) -> Fight | None:
    """The open fight in which the GM last ruled."""
    table, routing = world.table, world.routing
    if routing.carried:
        return None
    ids = table.open_fights if routing.one_table else table.ruled_in.get(routing.gm)
    return world.get(Fight, ids[-1]) if ids else None


def fights_of(world: World, people: Iterable[str]) -> dict[str, str]:
    """The open fight of each who is in one. The dead, the fled and those who yielded are not."""
    fights = world.table.open_fights
    members = world.find_all(Member, (Member.id_of(id, who) for who in people for id in fights))
    return {m.who: m.fight for m in members if not m.left and world.get(Combatant, m.who).active}


def fight_of(world: World, who: str) -> Fight | None:
    id = fights_of(world, [who]).get(who)
    return world.get(Fight, id) if id else None


def fight_for(world: World, fighters: Iterable[str], named: str | None = None) -> Fight | None:
    engaged = fights_of(world, fighters)
    if named := named or world.routing.named:
        fight = world.get(Fight, named)
        if fight.paused:
            raise Refusal(
                f"{fight.title} is paused.", Way("To go back to it", "resume", fight.title)
            )
        if fight.state == "ended":
            raise Refusal(f"{fight.title} has ended.", Way("To list the open ones", "fights"))
        check_free(world, (who for who, id in engaged.items() if id != named))
        return fight
    one_of_each = {id: who for who, id in reversed(engaged.items())}
    if len(one_of_each) > 1:
        where = listed(_is_in(world, who, id) for id, who in reversed(one_of_each.items()))
        raise Refusal(
            f"{where}, and a ruling acts in one fight.",
            Way("To have someone leave theirs", "flee", Blank("WHO")),
            advice="Rule for each apart.",
        )
    return world.get(Fight, *one_of_each) if one_of_each else own_fight(world)


def only_fight(world: World, if_none: Way = START_ONE) -> Fight:
    """The last resort, for a GM who has none of their own."""
    fights, routing = world.open_fights, world.routing
    if not fights:
        raise Refusal(
            "No fight is open.", if_none, Way("To go back to one", "resume", Blank("FIGHT"))
        )
    # A ruling that a correction has robbed of its fight must not fall into another table's.
    if routing.carried or (routing.several and [routing.fight] != list(world.table.open_fights)):
        raise Refusal("Its fight is not open at that point.")
    if len(fights) > 1:
        names = listed(each.title for each in fights)
        raise Refusal(
            f"{names} are open, and none is yours.",
            *(Way(f"To rule in {each.title}", SAME, fight=each.title) for each in fights),
        )
    return fights[0]


def check_free(world: World, people: Iterable[str]) -> None:
    for who, id in fights_of(world, people).items():
        raise Refusal(
            f"{_is_in(world, who, id)}, and no one is in two fights at once.",
            Way("To have them leave it", "flee", world.get(Combatant, who).name),
            Way("To end it", "end", fight=world.get(Fight, id).title),
        )


def _is_in(world: World, who: str, fight: str) -> str:
    return f"{world.get(Combatant, who).name} is in {world.get(Fight, fight).title}"


def fight_around(world: World, people: Iterable[str]) -> str | None:
    """For a ruling that acts in no fight, such as a note: the one whose replay it belongs in."""
    own = own_fight(world)
    if own and len(world.table.open_fights) == 1:
        return own.id
    theirs = set(fights_of(world, people).values())
    return theirs.pop() if len(theirs) == 1 else own.id if own else None


def take_up(world: World, gm: str, fight: str) -> None:
    """Make a fight a GM's own, if it is still open."""
    table = world.table
    ruled_in = table.ruled_in.get(gm, ())
    if ruled_in[-1:] != (fight,) and fight in table.open_fights:
        own = (*(id for id in ruled_in if id != fight), fight)
        world.put(table.but(ruled_in={**table.ruled_in, gm: own}))


def close(world: World, fight: str) -> None:
    """A fight is no longer open, nor anyone's own."""
    world.put(world.table.with_fights(lambda id: id != fight))


class FightPaused(Event):
    """A fight was set aside for another."""

    topic = "fight.paused"
    fight: Id

    def evolve(self, world: World) -> None:
        world.change(Fight, self.fight, state="paused")
        close(world, self.fight)


class FightResumed(Event):
    """A paused fight is open again."""

    topic = "fight.resumed"
    stages = True
    fight: Id

    def evolve(self, world: World) -> None:
        world.change(Fight, self.fight, state="open")
        world.put(world.table.but(open_fights=(*world.table.open_fights, self.fight)))
