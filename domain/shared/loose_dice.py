"""Dice that no rule asks for: a d20 for the weather, 2d6+1 for loot."""

import re
from typing import Self

from scarbook.domain.decider.dice import Die, DieRoll
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.messages import Command, Event, Secret, Who
from scarbook.domain.decider.state import Combatant
from scarbook.domain.errors import Refusal
from scarbook.domain.text.english import counted, quoted

MOST_DICE = 100
MOST_SIDES = 1000

_NOTATION = re.compile(r"([0-9]{0,9}) ?d ?([0-9]{1,9}|%)(?: ?([+−-]) ?([0-9]{1,6}))?", re.I)


class LooseDieRolled(DieRoll):
    """One die of a loose roll. With no `who`, it is the GM's own."""

    topic = "table.loose_die_rolled"
    purpose = "loose roll"

    who: Who | None  # type: ignore[assignment]
    secret: bool

    @property
    def gm_only(self) -> bool:
        return self.secret


class DiceTotalled(Event):
    """The dice before this fact, and the modifier, come to `total`."""

    topic = "table.dice_totalled"

    who: Who | None
    count: Secret
    sides: Secret
    modifier: Secret
    total: Secret
    secret: bool

    @property
    def notation(self) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return f"{self.count if self.count > 1 else ''}d{self.sides}{modifier}"

    @property
    def gm_only(self) -> bool:
        return self.secret


class RollDice(Command):
    """Roll some dice, and add them up. `faces` are physical, and any that is None is rolled."""

    topic = "table.roll_dice"
    open_to_players = True

    sides: int
    count: int = 1
    modifier: int = 0
    faces: tuple[int | None, ...] = ()
    who: Who | None = None
    secret: bool = False

    @classmethod
    def of(cls, notation: str) -> Self:
        """From `d20` or `2d6+1`."""
        if not (found := _NOTATION.fullmatch(notation.strip())):
            raise Refusal(
                f"{quoted(notation)} is not dice. Write one kind of die, as in d20 or 2d6+1.",
                code="usage",
            )
        count, sides, sign, modifier = found.groups()
        return cls(
            count=int(count or 1),
            sides=100 if sides == "%" else int(sides),
            modifier=int(modifier or 0) * (1 if sign == "+" else -1),
        )

    def decide(self, draft: Draft) -> None:
        count, sides, who = self.count, self.sides, self.who
        if not 1 <= count <= MOST_DICE or not 1 <= sides <= MOST_SIDES:
            raise Refusal(
                f"A roll is 1 to {MOST_DICE} dice, of 1 to {MOST_SIDES:,} sides. Keep within that."
            )
        if len(self.faces) > count:
            faces = counted(len(self.faces), "face")
            raise Refusal(f"{count}d{sides} can't show {faces}. Give at most {count}.")
        whose = f"{draft.world.get(Combatant, who).name}'s" if who else "The"
        total = self.modifier
        for index, typed in enumerate([*self.faces, *[None] * (count - len(self.faces))]):
            label = f"{whose} roll" + (f", die {index + 1} of {count}" if count > 1 else "")
            face, source, _ = draft.dice.roll(
                Die("loose", who or "", "", sides, label, index), typed
            )
            total += face
            draft.emit(
                LooseDieRolled(who=who, source=source, sides=sides, face=face, secret=self.secret)
            )
        draft.emit(DiceTotalled(**self.model_dump(exclude={"faces"}), total=total))
