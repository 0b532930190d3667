"""A duel: both roll, the higher roll hits, and on a tie both do (C5 to C7)."""

from typing import Self

from scarbook.games import kit
from scarbook.games.chopwood.rules.attacks import mended, resolve_attack, roll_attacks
from scarbook.games.chopwood.rules.big_fight import AttackFailed
from scarbook.games.chopwood.rules.hits import land
from scarbook.games.chopwood.rules.state import Attack, Fighter


class Duel(kit.Command):
    """One exchange between two fighters. Each attack's `part` is the opponent's."""

    topic = "chopwood.duel"
    version = 2
    first: Attack
    second: Attack
    any_aim: bool = False
    """Whether an aim at a part that is gone is wasted, and not refused. A mend sets it."""

    def resolve(self, find: kit.Finder) -> Self:
        one, other = find.one(Fighter, self.first.who), find.one(Fighter, self.second.who)
        return self.but(
            first=resolve_attack(self.first, one, other, find),
            second=resolve_attack(self.second, other, one, find),
        )

    def decide(self, draft: kit.Draft) -> None:
        rolls = roll_attacks(draft, (self.first, self.second), any_aim=self.any_aim)
        draft.round_for = {self.first.who, self.second.who}  # An ally's blow takes no turn.
        highest = rolls[0][0]
        for attack in (attack for total, attack in rolls if total == highest):
            if draft.world.get(Fighter, attack.target).has(attack.part):
                land(draft, attack.target, attack, attack.who)
            else:
                draft.emit(AttackFailed.of(attack, "part_destroyed"))

    def mend(self, world: kit.World) -> Self | None:
        draft = kit.Draft.to_look_at(world)
        first, second = (mended(draft, a, any_aim=True) for a in (self.first, self.second))
        if not first or not second:
            return None
        lost = any(not world.get(Fighter, each.target).has(each.part) for each in (first, second))
        return self.but(first=first, second=second, any_aim=self.any_aim or lost)
