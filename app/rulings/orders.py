"""Giving orders, and declaring one's own. Nothing here makes a ruling."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from scarbook.app.rulings.drafts import Declared, Thrown, declared, store
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.commands import decide
from scarbook.domain.decider.dice import RulingDice
from scarbook.domain.decider.routing import fight_of
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.tactics import Order
from scarbook.projections.secrets.screen import screen_of

if TYPE_CHECKING:
    from scarbook.app.campaign import Campaign


def give(
    campaign: Campaign,
    people: Sequence[str],
    target: str,
    aim: str | None = None,
    options: Mapping[str, int | bool] | None = None,
) -> None:
    """Have each of some ids attack another. An aim or options that are not given stay."""
    actor = campaign.sitting.actor
    with campaign.sitting.storage.writing() as work:
        tactics, world = work.projections.tactics(), work.world()
        seen = _seen(campaign, work)
        if not set(options or ()) <= set(tactics.options):
            raise Refusal("An order has no such option.", code="usage")
        if options is not None:
            actor.check_is_gm()
        for who in people:
            attacker, fight = _fighter(campaign, seen, who)
            victim = seen.find(Combatant, target)
            if not victim or target == who or fight_of(seen, target) != fight:
                raise Refusal(f"{attacker.name} can attack only someone else in their own fight.")
            aims = tactics.aims(fight, attacker, victim)
            if not aims or aim not in (None, *aims):
                raise Refusal(f"{attacker.name} can't attack {victim.name} in that way.")
            draft = _draft(work, who, fight)
            was = draft.order or Order(who=who, target=target, aim=aims[0])
            order = was.but(
                target=target,
                aim=aim or (was.aim if was.aim in aims else aims[0]),
                options=was.options if options is None else dict(options),
            )
            if options:
                decide(world, next(tactics.moves([order])).command, 0, RulingDice(0, 0))
            after = work.history.last_ruling if actor.is_player else None
            store(work, world, who, draft.but(order=order, by_player_after=after))


def withdraw(campaign: Campaign, people: Sequence[str]) -> None:
    """A GM takes away the die too. A player can't."""
    with campaign.sitting.storage.writing() as work:
        for who in people:
            _, fight = _fighter(campaign, _seen(campaign, work), who)
            thrown = _draft(work, who, fight).thrown if campaign.sitting.actor.is_player else None
            store(work, work.world(), who, Declared(fight=fight.id, thrown=thrown))


def throw(campaign: Campaign, who: str, typed: int | None) -> None:
    """Give the die for one's own next attack: a physical one, or None to have it rolled."""
    if not campaign.sitting.actor.is_player:
        raise Refusal("That is for a player. A GM's dice go in the ruling.", code="usage")
    with campaign.sitting.storage.writing() as work:
        attacker, fight = _fighter(campaign, _seen(campaign, work), who)
        draft, history = _draft(work, who, fight), work.history
        if draft.order is None:
            raise Refusal("Choose a target first.")
        if draft.thrown and draft.thrown.result.source == "rolled":
            raise Refusal(f"You have rolled {draft.thrown.result.value}, and it stands.")
        asked = work.projections.tactics().die(attacker, draft.order)
        thrown = Thrown.of(asked, typed, history.seed, history.last_ruling)
        store(work, work.world(), who, draft.but(thrown=thrown, by_player_after=thrown.after))


def _seen(campaign: Campaign, work: Transaction) -> World:
    screen = screen_of(work, work.world(), players=campaign.sitting.actor.is_player)
    return screen.finder(work.finder()).world


def _fighter(campaign: Campaign, seen: World, who: str) -> tuple[Combatant, Fight]:
    if campaign.sitting.actor.character not in (None, who):
        raise Refusal("A player acts for their own character alone.", code="forbidden")
    fighter = seen.find(Combatant, who)
    if not fighter or not (fight := fight_of(seen, who)):
        raise Refusal(f"{fighter.name if fighter else 'That fighter'} is in no fight.")
    return fighter, fight


def _draft(work: Transaction, who: str, fight: Fight) -> Declared:
    return declared(work, work.world(), [who]).get(who) or Declared(fight=fight.id)
