"""Changing one attack of a past duel or round, and nothing else."""

from functools import partial
from typing import Literal, cast

from scarbook.games import kit
from scarbook.games.chopwood.rules.attacks import resolve_attack
from scarbook.games.chopwood.rules.big_fight import Round
from scarbook.games.chopwood.rules.duel import Duel
from scarbook.games.chopwood.rules.state import Attack, Fighter
from scarbook.games.kit.text import listed, matches


class Fix(kit.Retouch):
    """Pass it to `amend`. It changes the attack by `who`, in the fields that are given.

    A lone `part` that the target lacks may be a new target instead.
    """

    who: kit.Who
    target: kit.Who | None = None
    part: str | None = None
    roll: int | None = None
    modifier: int | None = None
    save: int | None = None
    instinct: int | None = None
    limb: str | None = None
    on: str | None = None
    by: kit.Who | None = None
    manner: Literal["mishap", "ploy"] | None = None
    through: bool | None = None
    no_save: bool | None = None

    def applied_to(self, command: kit.Command, find: kit.Finder) -> kit.Command:
        if isinstance(command, kit.Group) and len(command.commands) == 1:
            return command.but(commands=(self.applied_to(command.commands[0], find),))
        if isinstance(command, Duel):
            old, new = self._changed((command.first, command.second), find)
            if new.target != old.target:
                raise kit.Refusal("In a duel each attacks the other.", kit.AMEND_IT)
            return command.but(**{"first" if old == command.first else "second": new})
        if isinstance(command, Round):
            old, new = self._changed(command.declared(kit.Draft.to_look_at(find.world)), find)
            attacks = {each.who: each for each in (*command.attacks, new)}
            return command.but(attacks=tuple(attacks.values()), again=command.repeats)
        if self.model_dump(exclude_none=True).keys() == {"who", "roll"} and "faces" in vars(
            command
        ):
            return kit.FixDice(who=self.who, face=self.roll).applied_to(command, find)
        raise kit.Refusal("It is no duel or round, so it has no attack to fix.", kit.AMEND_IT)

    def _changed(self, attacks: tuple[Attack, ...], find: kit.Finder) -> tuple[Attack, Attack]:
        attackers = find.world.find_all(Fighter, (each.who for each in attacks))
        attacker = cast(Fighter, find.among(self.who, attackers))
        if not (old := next((each for each in attacks if each.who == attacker.id), None)):
            names = listed(each.name for each in attackers)
            raise kit.Refusal(f"{attacker.name} has no attack in it. It has those of {names}.")
        changes = self.model_dump(exclude={"who"}, exclude_none=True)
        target = find.world.get(Fighter, old.target)
        if self.target:
            target = find.one(Fighter, self.target)
        elif (
            self.part
            and not matches(self.part, target.parts)
            and kit.possible(partial(find.combatant, self.part))
        ):
            target = find.one(Fighter, changes.pop("part"))
        # The words that stay hold ids, and are not looked up again.
        typed = resolve_attack(
            old.but(on=None, by=None, limb=None).but(**changes), attacker, target, find
        )
        stale = {"on"} if (typed.target, typed.part) != (old.target, old.part) else set()
        stale |= {"by", "manner"} if self.by or self.manner else set()
        new = {name: getattr(typed, name) for name in ("target", "part", *changes)}
        return old, old.but(**dict.fromkeys(stale) | new)
