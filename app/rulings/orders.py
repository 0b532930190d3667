"""Giving orders, and making a ruling of them."""

from scarbook.app.reading.banners import in_a_whatif
from scarbook.app.reading.orders import Orders
from scarbook.app.reading.reader import Reader
from scarbook.app.storage.declared import Declared, Thrown, declared, store
from scarbook.app.storage.open import opened
from scarbook.domain.decider.commands import Command, decide
from scarbook.domain.decider.dice import RulingDice
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.routing import fight_of
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.errors import SAME, Blank, Refusal, Way
from scarbook.domain.shared.groups import can_fight
from scarbook.domain.shared.tactics import Declaration, Order, Ordered
from scarbook.domain.text.matching import key_of, pick
from scarbook.store.locations import Location


def declare(reader: Reader, said: Declaration) -> dict[str, str]:
    """Gives the fight of each who was meant. Names are those that the reader sees."""
    work, actor, fights = reader.transaction, reader.actor, {}
    seen = reader.viewer.screen.finder(reader.finder)
    people = seen.everyone(said.who, can_fight(seen.world))
    if actor.is_player and people != (actor.character,):
        raise Refusal("A player acts for their own character alone.", code="forbidden")
    if said.options:
        actor.check_is_gm()
    if said.roll is not None and (said.rolled or len(people) > 1):
        raise Refusal("A physical die is one fighter's, and is not rolled again.", code="usage")
    if said.clear == (said.but(clear=False) != Declaration(who=said.who)):
        raise Refusal("Either give the order, or clear it.", code="usage")
    for who in seen.world.find_all(Combatant, people):
        if not (fight := fight_of(seen.world, who.id)):
            raise Refusal(f"{who.name} is in no fight.", Way("To join one", "join", who.name))
        if not work.game.tactics.takes_orders(fight):
            raise Refusal(f"{fight.title} is not fought by orders.")
        was = declared(work, reader.world, [who.id]).get(who.id) or Declared(fight=fight.id)
        if said.clear:  # A GM takes away the die too. A player can't.
            now = Declared(fight=fight.id, thrown=was.thrown if actor.is_player else None)
        else:
            order = _order(reader, seen, who, fight, was.order, said)
            after = work.history.last_ruling if actor.is_player else None
            now = was.but(order=order, by_player_after=after)
            if said.rolled or said.roll is not None:
                now = now.but(thrown=_thrown(reader, who, now, said.roll))
        store(work, reader.world, who.id, now.but(imagined=in_a_whatif(reader)))
        fights[who.id] = fight.id
    return fights


def _order(
    reader: Reader, seen: Finder, who: Combatant, fight: Fight, was: Order | None, said: Declaration
) -> Order:
    tactics, world = reader.transaction.game.tactics, reader.world
    if said.target:
        target = seen.combatant(said.target)
    elif not (was and (target := seen.world.find(Combatant, was.target) or who) != who):
        raise Refusal("Choose a target first.", Way("To aim", "declare", who.name, Blank("TARGET")))
    if target.id == who.id or fight_of(seen.world, target.id) != fight:
        raise Refusal(f"{who.name} can attack only someone else in their own fight.")
    aims = tactics.aims(world.get(Combatant, who.id), world.get(Combatant, target.id))
    if not aims:
        raise Refusal(f"{who.name} can't attack {target.name} just now.")
    aim = next((each for each in aims if was and was.aim in (each.name, each.id)), aims[0])
    if said.aim:
        shown = tactics.aims(who, target)  # A name that players read may be masked.
        unknown = f"{who.name} can't attack {target.name} in that way. There is no"
        aim = aims[shown.index(pick(said.aim, shown, unknown))]
    if said.options.keys() - tactics.options.keys():
        raise Refusal("An order can't hold that. Give it with the attack itself.", code="usage")
    options = (was.options if was else {}) | said.options
    kept = {key: value for key, value in options.items() if value is not False and value != ""}
    order = Order(who=who.id, target=target.id, aim=aim.name, options=kept)
    if said.options:
        move = next(tactics.moves(fight, [order]))
        decide(world, move.command.resolve(seen), 0, RulingDice(0, 0))
    return order


def _thrown(reader: Reader, who: Combatant, given: Declared, typed: int | None) -> Thrown:
    history, is_player, was = reader.transaction.history, reader.actor.is_player, given.thrown
    if was and was.result.source == "rolled" and (is_player or typed is None):
        raise Refusal(f"{who.name} has rolled {was.result.value}, and it stands.")
    asked = reader.transaction.game.tactics.die(who, given.order)
    thrown = Thrown.of(asked, typed, history.seed, history.last_ruling)
    return thrown.but(by_player=is_player).after_changing(was if is_player else None)


def from_orders(reader: Reader, find: Finder, asked: Ordered) -> Command:
    """`find` knows whose ruling it is."""
    who = find.combatant(asked.who) if asked.who else None
    fight = Draft.to_look_at(find.world).open_fight(*([who.id] if who else []))
    for move in Orders(reader, fight.id).possible():
        if move.verb == asked.move and (not who or who.id in (e.who for e in move.orders)):
            return move.command.but(**asked.changes)
    whose = f"{who.name}'s orders make" if who else f"The orders in {fight.title} make"
    give = Way("To give one", "declare", who.name if who else Blank("WHO"), Blank("TARGET"))
    raise Refusal(f"{whose} no {asked.move}.", give, Way("To see them", "orders"))


def check_repeat(reader: Reader, find: Finder, command: Command) -> None:
    """Repeating the last attacks must not pass over orders that have been given since."""
    if (repeated := reader.transaction.game.tactics.repeated(command, find.world)) is None:
        return
    orders = Orders(reader, Draft.to_look_at(find.world).open_fight().id)
    if set(map(_gist, orders.orders)) - set(map(_gist, repeated)):
        again = [Way("To repeat it even so", SAME, again=True)] * bool(repeated)
        play = orders.way_to(orders.possible()[0])
        raise Refusal("The orders differ from the last round.", play, *again)


def _gist(order: Order) -> object:
    options = frozenset(each for each in order.options.items() if each[1] != 0)
    return order.who, order.target, key_of(order.aim), options


def carry_over(whatif: Location, real: Reader) -> None:
    """Bring the orders that were given in a what-if. Its ids may differ, but its names don't."""
    with opened(whatif) as storage, storage.reading() as imagined:
        there = imagined.world()
        found = declared(imagined, there, [each.id for each in there.active()])
        here = {each.id: real.world.named(key_of(each.name)) for each in there.active()}
    for who, given in ((who, each) for who, each in found.items() if each.imagined):
        fighter, target = here[who], here.get(given.order.target if given.order else who)
        if not (fighter and target and (fight := fight_of(real.world, fighter.id))):
            continue
        was = declared(real.transaction, real.world, [fighter.id]).get(fighter.id)
        if was and was.by_player_after is not None:  # A player's own word stands.
            continue
        order = given.order and given.order.but(who=fighter.id, target=target.id)
        now = Declared(fight=fight.id, order=order, thrown=was.thrown if was else None)
        if given.thrown and not now.thrown:
            now = now.but(thrown=_thrown(real, fighter, now, given.thrown.result.value))
        store(real.transaction, real.world, fighter.id, now)
