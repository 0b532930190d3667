"""A round of a big fight: all roll at once, and attacks resolve from the highest down (C8-C11)."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, Self

from scarbook.domain.chopwood.attacks import (
    check_attack,
    in_roster_order,
    resolve_attack,
    roll_attacks,
)
from scarbook.domain.chopwood.hits import land, saves_against
from scarbook.domain.chopwood.house_rules import BIG_FIGHT
from scarbook.domain.chopwood.state import Attack, ChopwoodFight, Fighter
from scarbook.domain.decider.dice import TypesDice
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Command, Event, Id, Who
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.fights import open_fight
from scarbook.domain.text.matching import key_of

MOST_ATTACKS = 200

Failure = Literal["attacker_died", "limb_wounded", "outrolled", "target_died", "part_destroyed"]


class RoundDeclared(Event):
    """What everyone meant to do, without dice, so that a bare `round` can repeat it."""

    topic = "chopwood.round_declared"
    fight: Id
    attacks: tuple[Attack, ...]

    def evolve(self, world: World) -> None:
        world.change(ChopwoodFight, self.fight, last_round=self.attacks)

    @property
    def gm_only(self) -> bool:
        return True


class AttackFailed(Event):
    """An attack in a round was cancelled (C9), outrolled (C8) or wasted (C11)."""

    topic = "chopwood.attack_failed"
    who: Who
    target: Who
    part: str
    reason: Failure
    limb: str | None


class Round(Command, TypesDice):
    """One round. With no attacks, it repeats those of the last round that are still possible."""

    topic = "chopwood.round"
    attacks: tuple[Attack, ...] = ()

    def resolve(self, find: Finder) -> Self:
        attacks: list[Attack] = []
        for attack in self.attacks:
            target = find.one(Fighter, attack.target)
            for who in find.everyone([attack.who]):
                attacks.append(resolve_attack(attack, find.world.get(Fighter, who), target, find))
            if len(attacks) > MOST_ATTACKS:
                raise Refusal(f"A round has at most {MOST_ATTACKS} attacks. Split it in two.")
        return self.but(attacks=tuple(attacks))

    def spare_dice(self) -> Iterator[tuple[str, int | None]]:
        for attack in self.attacks:
            yield from saves_against(attack, attack.target, attack.who)

    def decide(self, draft: Draft) -> None:
        attacks = self.attacks or _still_possible(draft)
        limbs: dict[str, str | None] = {}
        for attack in attacks:
            attacker = draft.world.get(Fighter, attack.who)
            if attack.who in limbs:
                raise Refusal(f"{attacker.name} attacks twice. Give each fighter one attack.")
            limbs[attack.who] = attack.limb or _usual_limb(attacker)
        rolls = roll_attacks(draft, attacks)
        _remember(draft, attacks)

        opposed = BIG_FIGHT.value(draft.world) == "opposed"
        to_match = {attack.who: total for total, attack in rolls} if opposed else {}
        cancelled: dict[str, Failure] = {}
        for total, equals in groupby(rolls, key=lambda roll: roll[0]):
            # Equal rolls are simultaneous: what they do cancels only lower rolls (C10).
            struck: dict[str, Failure] = {}
            for _, attack in equals:
                outrolled = total < to_match.get(attack.target, total)
                if reason := cancelled.get(attack.who) or _failure(draft, attack, outrolled):
                    draft.emit(
                        AttackFailed(
                            who=attack.who,
                            target=attack.target,
                            part=attack.part,
                            reason=reason,
                            limb=limbs[attack.who],
                        )
                    )
                elif land(draft, attack.target, attack, attack.who):
                    if not draft.world.get(Fighter, attack.target).alive:
                        struck[attack.target] = "attacker_died"
                    elif key_of(attack.part) == key_of(limbs.get(attack.target) or ""):
                        struck[attack.target] = "limb_wounded"
            cancelled |= struck


def _failure(draft: Draft, attack: Attack, outrolled: bool) -> Failure | None:
    target = draft.world.get(Fighter, attack.target)
    if outrolled:
        return "outrolled"
    if not target.alive:
        return "target_died"
    return "part_destroyed" if target.part(attack.part).destroyed else None


def _usual_limb(fighter: Fighter) -> str | None:
    arms = (part for part in fighter.parts if key_of(part.name) == "arms" and not part.destroyed)
    return next((part.name for part in arms), None)


def _remember(draft: Draft, attacks: tuple[Attack, ...]) -> None:
    declared = (
        attack.but(roll=None, save=None, instinct=None, on=None)
        for attack in in_roster_order(draft, attacks)
    )
    draft.emit(RoundDeclared(fight=open_fight(draft).id, attacks=tuple(declared)))


def _still_possible(draft: Draft) -> tuple[Attack, ...]:
    fight = draft.world.get(ChopwoodFight, open_fight(draft).id)
    fled = {member.who for member in fight.members if member.fled}

    def possible(attack: Attack) -> bool:
        try:
            check_attack(draft, attack)
        except Refusal:
            return False
        return fled.isdisjoint((attack.who, attack.target, attack.by))

    if attacks := tuple(filter(possible, fight.last_round)):
        return attacks
    cause = "No attack of the last round is still possible" if fight.last_round else None
    raise Refusal(
        f"{cause or 'This fight has no round to repeat'}. "
        "Declare one: `round WHO TARGET PART, WHO TARGET PART`."
    )
