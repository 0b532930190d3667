"""A round of a big fight: all roll at once, and attacks resolve from the highest down (C8-C11)."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import ClassVar, Literal, Self, cast

from scarbook.games import kit
from scarbook.games.chopwood.rules.attacks import (
    check_attack,
    in_roster_order,
    mended,
    resolve_attack,
    roll_attacks,
)
from scarbook.games.chopwood.rules.hits import land
from scarbook.games.chopwood.rules.house_rules import BIG_FIGHT
from scarbook.games.chopwood.rules.state import Attack, ChopwoodFight, Fighter
from scarbook.games.kit.text import key_of, listed

MOST_ATTACKS = 200

Failure = Literal["attacker_died", "limb_wounded", "outrolled", "target_died", "part_destroyed"]
Hindrance = Literal["target_died", "target_left", "part_destroyed", "impossible"]


class RoundDeclared(kit.Event):
    """What everyone meant to do, without dice, so that a bare `round` can repeat it."""

    topic = "chopwood.round_declared"
    gm_only: ClassVar[bool] = True
    fight: kit.Id
    attacks: tuple[Attack, ...]

    def evolve(self, world: kit.World) -> None:
        world.change(ChopwoodFight, self.fight, last_round=self.attacks)


class AttackFailed(kit.Event):
    """An attack in a round was cancelled (C9), outrolled (C8) or wasted (C11)."""

    topic = "chopwood.attack_failed"
    who: kit.Who
    target: kit.Who
    part: str
    reason: Failure
    limb: str | None

    @classmethod
    def of(cls, attack: Attack, reason: Failure, limb: str | None = None) -> Self:
        return cls(who=attack.who, target=attack.target, part=attack.part, reason=reason, limb=limb)


class LeftWithoutAttack(kit.Remark):
    """A repeated round has no attack for someone in the fight. `why` is what ended their last."""

    topic = "chopwood.left_without_attack"
    who: kit.Who
    why: Hindrance | None


class Round(kit.Command):
    """One round. With no attacks, it repeats those of the last round that are still possible.

    With `again` it repeats them too, but with `attacks` changed or added.
    """

    topic = "chopwood.round"
    version = 2
    attacks: tuple[Attack, ...] = ()
    again: bool = False

    @property
    def repeats(self) -> bool:
        return self.again or not self.attacks

    def resolve(self, find: kit.Finder) -> Self:
        attacks: list[Attack] = []
        for attack in self.attacks:
            target = find.one(Fighter, attack.target)
            for who in find.group(attack.who, kit.can_fight(find.world)):
                attacks.append(resolve_attack(attack, find.world.get(Fighter, who), target, find))
            _check_size(attacks)
        find.check_anyone(attacks, [attack.who for attack in self.attacks])
        return self.but(attacks=tuple(attacks))

    def declared(self, draft: kit.Draft) -> tuple[Attack, ...]:
        """All of its attacks, repeated ones included."""
        if not self.repeats:
            return self.attacks
        last, changed = self._last_round(draft), {attack.who for attack in self.attacks}
        kept = (each for each in last if each.who not in changed and not _hindrance(draft, each))
        if last and (attacks := (*kept, *self.attacks)):
            _check_size(attacks)
            return attacks
        raise kit.Refusal(
            "No attack of the last round is still possible."
            if last
            else "This fight has no round to repeat.",
            kit.Way("To declare one", "round", *map(kit.Blank, ("WHO", "TARGET", "PART"))),
        )

    def _last_round(self, draft: kit.Draft) -> tuple[Attack, ...]:
        fighters = (who for attack in self.attacks for who in (attack.who, attack.target))
        return cast(ChopwoodFight, draft.open_fight(*fighters)).last_round

    def spelled_out(self, world: kit.World) -> Iterator[Self]:
        """Only one of the attacks that it repeats at a time, so the rest are still repeated."""
        yield self
        for attack in self.declared(kit.Draft.to_look_at(world)):
            if attack not in self.attacks:
                yield self.but(attacks=(*self.attacks, attack), again=True)

    def mend(self, world: kit.World) -> Self | None:
        kept: list[Attack] = []
        for each in self.attacks:
            if attack := mended(kit.Draft.to_look_at(world), each):
                people = [w for a in (*kept, attack) for w in (a.who, a.target, a.by) if w]
                if kit.possible(partial(kit.Draft.to_look_at(world).route, *people)):
                    kept.append(attack)
        if tuple(kept) == self.attacks and self.again:  # It has no round to repeat.
            return self.but(again=False) if kept else None
        return self.but(attacks=tuple(kept)) if kept or self.again else None

    def why_it_changed(self, then: kit.World, now: kit.World) -> str | None:
        with suppress(kit.Refusal):
            drafts = map(kit.Draft.to_look_at, (then, now))
            if self.repeats and len(set(map(self._last_round, drafts))) > 1:
                return "It repeats the round before it, and that round's attacks have changed."
        return None

    def decide(self, draft: kit.Draft) -> None:
        attacks = self.declared(draft)
        limbs: dict[str, tuple[str, ...]] = {}
        for attack in attacks:
            attacker = draft.world.get(Fighter, attack.who)
            if attack.who in limbs:
                raise kit.Refusal(f"{attacker.name} attacks twice. Give each fighter one attack.")
            limbs[attack.who] = (attack.limb,) if attack.limb else attacker.attacking_limbs
        last = self._last_round(draft) if self.repeats else ()
        hindrances = {attack.who: _hindrance(draft, attack) for attack in last}
        rolls = roll_attacks(draft, attacks)
        meant = (each.but(roll=None, save=None, instinct=None, on=None) for each in attacks)
        fight = draft.open_fight().id
        draft.emit(RoundDeclared(fight=fight, attacks=in_roster_order(draft, meant)))
        draft.ends_round = True

        _resolve_from_the_top(draft, rolls, limbs)
        if self.repeats:
            present = draft.world.present(fight)
            for member in [each for each in present if each.who not in limbs][:MOST_ATTACKS]:
                draft.emit(LeftWithoutAttack(who=member.who, why=hindrances.get(member.who)))


def _resolve_from_the_top(
    draft: kit.Draft, rolls: list[tuple[int, Attack]], limbs: dict[str, tuple[str, ...]]
) -> None:
    opposed = BIG_FIGHT.value(draft.world) == "opposed"
    to_match = {attack.who: total for total, attack in rolls} if opposed else {}
    unhurt_limbs = {who: set(map(key_of, own)) for who, own in limbs.items()}
    cancelled: dict[str, Failure] = {}
    for total, equals in groupby(rolls, key=lambda roll: roll[0]):
        # Equal rolls are simultaneous: what they do cancels only lower rolls (C10).
        struck: dict[str, Failure] = {}
        for _, attack in equals:
            outrolled = total < to_match.get(attack.target, total)
            if reason := cancelled.get(attack.who) or _failure(draft, attack, outrolled):
                draft.emit(AttackFailed.of(attack, reason, listed(limbs[attack.who]) or None))
            elif land(draft, attack.target, attack, attack.who):
                if not draft.world.get(Fighter, attack.target).alive:
                    struck[attack.target] = "attacker_died"
                elif left := unhurt_limbs.get(attack.target):
                    left.discard(key_of(attack.part))
                    if not left:
                        struck[attack.target] = "limb_wounded"
        cancelled |= struck


def _failure(draft: kit.Draft, attack: Attack, outrolled: bool) -> Failure | None:
    target = draft.world.get(Fighter, attack.target)
    if outrolled:
        return "outrolled"
    if not target.alive:
        return "target_died"
    return "part_destroyed" if target.part(attack.part).destroyed else None


def _check_size(attacks: Sequence[Attack]) -> None:
    if len(attacks) > MOST_ATTACKS:
        raise kit.Refusal(f"A round has at most {MOST_ATTACKS} attacks. Split it in two.")


def _hindrance(draft: kit.Draft, attack: Attack) -> Hindrance | None:
    """Why an attack of the last round can't be repeated, if it can't."""
    target = draft.world.get(Fighter, attack.target)
    people = list(filter(None, (attack.who, attack.target, attack.by)))
    there = {who for who, id in kit.fights_of(draft.world, people).items() if id == draft.fight}
    if attack.target not in there:
        return "target_left" if target.alive else "target_died"
    if not kit.possible(lambda: check_attack(draft, attack)):
        return "impossible" if target.has(attack.part) else "part_destroyed"
    return None if there.issuperset(people) else "impossible"
