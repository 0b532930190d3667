"""Orders: attacks that are declared now, and rolled later."""

from typing import Annotated

import typer

from scarbook.app.reading.orders import Orders, OrderView
from scarbook.app.request import Request, Work
from scarbook.app.rulings.orders import declare
from scarbook.domain.shared.tactics import Declaration
from scarbook.grammar.options import GAMES_OWN, Players
from scarbook.grammar.verbs import Section, verb

Standing = dict[str, list[OrderView]]


@verb("declare", Section.ATTACKS, "declare")
class Declare(Request[Standing]):
    """Give an order: one attack, to be rolled with the rest.

    Whatever you leave out stays as it was. A player may declare for their own character.
    """

    effect = "change"
    open_to = "player"

    said: Annotated[Declaration, GAMES_OWN]

    def handle(self, work: Work) -> Standing:
        fights, reader = declare(work.reader(), self.said), work.reader()
        standing = {id: Orders(reader, id).standing for id in set(fights.values())}
        return {"orders": [view for who in fights if (view := standing[fights[who]].get(who))]}


@verb("orders", Section.ATTACKS, "orders")
class ListOrders(Request[Standing]):
    """List the orders that stand. Players see those of their own side."""

    open_to = "player"

    fight: Annotated[str | None, typer.Option(metavar="F", help="Only this fight's.")] = None
    players: Players = False

    def handle(self, work: Work) -> Standing:
        reader = work.reader(self.players)
        named = self.fight or (work.seen.fight and f"@{work.seen.fight}")
        fights = [reader.fight(named)] if named else reader.glance().fights
        return {"orders": [e for one in fights for e in Orders(reader, one.id).standing.values()]}
