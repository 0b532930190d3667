"""How a blow brings people into a fight, and on which side."""

from collections.abc import Iterable

from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.routing import fights_of
from scarbook.domain.decider.state import Combatant, Fight, Member
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal, Way
from scarbook.domain.shared.fight_facts import FightFled, FightJoined, FightStarted
from scarbook.domain.shared.meeting import has_pc


def engage(draft: Draft, pairs: Iterable[tuple[str, str]]) -> None:
    """Bring each attacker and target into their fight, opening one if there is none."""
    pairs, world = list(pairs), draft.world
    people = dict.fromkeys(who for pair in pairs for who in pair)
    fight = draft.route(*people, or_new=True) or start(draft, None)
    if draft.game.attacks_are_rounds:
        draft.round_for.update(people)
    present = fights_of(world, people).keys()
    if not (joining := [pair for pair in pairs if not present >= set(pair)]):
        return
    # Sides are worked out pair by pair, and then announced in the roster's order.
    trial, attackers = Draft(world, draft.number, draft.dice), {attacker for attacker, _ in pairs}
    for one, other in joining:
        if not trial.world.member(fight.id, one) and trial.world.member(fight.id, other):
            one, other = other, one
        involve(trial, fight, one, attacks=one in attackers)
        involve(trial, fight, other, facing=one, attacks=other in attackers)
    joins = {fact.mentions()[0]: fact for fact in trial.facts}
    for who in sorted(joins, key=lambda who: world.get(Combatant, who).order):
        draft.emit(joins[who])


def engage_in_hit(draft: Draft, target: str, by: str | None) -> None:
    """A hit with no attack behind it opens no fight, nor takes into one those whom no one sees."""
    world, people = draft.world, [target, *([by] if by else [])]
    seen = any(each.in_sight for each in world.find_all(Combatant, people)) or not has_pc(world)
    if not (seen or world.routing.named or fights_of(world, people)):
        return
    if fight := draft.route(*people):
        involve(draft, fight, target, attacks=False)
        if by:
            involve(draft, fight, by, facing=target)


def involve(
    draft: Draft, fight: Fight, who: str, facing: str | None = None, *, attacks: bool = True
) -> None:
    """Have someone join a fight that they are not in. A prisoner who is only struck stays one."""
    world = draft.world
    if member := world.member(fight.id, who):
        if member.left == "fled" or (member.left and attacks):
            draft.emit(FightJoined(fight=fight.id, who=who, side=member.side))
        return
    side = natural_side(world, fight.id, world.get(Combatant, who))
    if facing and (opponent := world.member(fight.id, facing)) and opponent.side == side:
        side = int(side == 0)
    draft.emit(FightJoined(fight=fight.id, who=who, side=side))


def natural_side(world: World, fight: str, combatant: Combatant) -> int:
    """The party stands together, and everyone else on the first side that is not theirs."""
    first = world.get(Fight, fight).first_of_party
    member = world.member(fight, first) if first else None
    party = member.side if member else 0
    return party if combatant.party else int(party == 0)


def member_of(world: World, fight: Fight, who: str) -> Member:
    if member := world.member(fight.id, who):
        return member
    name = world.get(Combatant, who).name
    raise Refusal(
        f"{name} is not in {fight.title}.", Way("To bring them in", "join", name, fight=fight.title)
    )


def start(draft: Draft, name: str | None) -> Fight:
    draft.fight, draft.routed = draft.new_id("f"), True
    draft.emit(FightStarted(fight=draft.fight, name=name))
    return draft.world.get(Fight, draft.fight)


def back_in_play(draft: Draft, who: str) -> None:
    """While someone was dead or retired, two of their fights may have come to be open."""
    members = (draft.world.member(id, who) for id in draft.world.table.open_fights)
    for member in [each for each in members if each and not each.left][:-1]:
        draft.emit(FightFled(fight=member.fight, who=who, side=member.side))
