"""What changes a roll: drawbacks, injuries, tags and gear."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator

from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Remark
from scarbook.domain.decider.hurts import Effect
from scarbook.domain.decider.messages import Secret, Who
from scarbook.domain.errors import Refusal

LARGEST_EFFECT = 100


def _checked(size: int) -> int:
    if not 0 <= size <= LARGEST_EFFECT:
        raise Refusal(f"A plus or a minus is 0 to {LARGEST_EFFECT}, with no sign: --minus 1.")
    return size


Size = Annotated[int, AfterValidator(_checked)]


class EffectApplied(Remark):
    """Something changed the roll that `who` made in this ruling. The roll includes its `amount`."""

    topic = "table.effect_applied"
    who: Who
    cause: str
    amount: Secret
    secret: bool = False

    @property
    def gm_only(self) -> bool:
        return self.secret


def total_of(effects: Iterable[Effect]) -> int:
    return sum(each.amount for each in effects)


def apply_effects(draft: Draft, who: str, effects: Iterable[Effect]) -> int:
    """Name each in the ruling, and give what they add to the roll."""
    for each in (effects := list(effects)):
        draft.emit(EffectApplied(who=who, **each._asdict()))
    return total_of(effects)


def shows_in_rolls() -> Refusal:
    return Refusal(
        "A plus or a minus shows in every roll, so what has one can't be secret.",
        advice="Leave out the number, or the secret.",
    )
