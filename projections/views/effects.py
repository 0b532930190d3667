"""What changes a roll, in words."""

from collections.abc import Iterator, Mapping, Sequence

from scarbook.domain.decider.hurts import Effect
from scarbook.domain.shared.effects import EffectApplied

_LONGEST_CAUSE = 40


def effect_words(effect: Effect | EffectApplied) -> str:
    """As "Broken nose -1". One with no amount to show is only its cause."""
    cause = " ".join(effect.cause.split())
    cause = cause if len(cause) <= _LONGEST_CAUSE else f"{cause[: _LONGEST_CAUSE - 1].rstrip()}…"
    return f"{cause} {effect.amount:+}" if effect.amount else cause


def effects_counted(rollers: Mapping[str, Sequence[Effect]]) -> Iterator[str]:
    """A note for odds, from each roller's effects by their name."""
    said = [f"{who} ({', '.join(map(effect_words, own))})" for who, own in rollers.items() if own]
    if said:
        yield f"Counted in every roll: {'; '.join(said)}."
