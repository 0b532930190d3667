"""Lasting injuries, drawbacks and healing. A game may add its own wounds to `heal`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from scarbook.domain.decider.commands import Command
from scarbook.domain.shared.drawbacks import SetDrawback
from scarbook.domain.shared.healing import HealWounds
from scarbook.domain.shared.injuries import HealInjury, Injure
from scarbook.grammar.offers import Choice, SoFar, named
from scarbook.grammar.options import FACES, MINUS, SECRET, TEXT, WHO, time_option
from scarbook.grammar.params import Fields, Kind, Param, argument, option
from scarbook.grammar.verbs import Section, Verb

_SCAR = option("--scar", Kind.TEXT, "TEXT", "What it leaves.")
_IN = time_option("--in", "Not now, but when this much time has passed.", "time", "In, if not now")
_HEALING = """Heal a wound or a lasting injury, now or in some time. The ledger keeps the scars.

With only WHO, it heals all their wounds, and no lasting injury. TIME is as for `rest`.
"""


def _hurts(so_far: SoFar) -> Iterable[Choice]:
    return (named(each.name) for who in so_far.owners for each in who.hurts)


def heal_verb(
    example: str,
    wounds: Callable[..., Command | None] | None = None,
    wound: str = "",
    options: Sequence[Param] = (),
    fields_of: Callable[[Any], Fields] = dict,
) -> Verb:
    """`wounds` gives the game's own command, unless the words can't be meant for a wound.

    It takes those as `wound`, or None, and then `who`, `scar`, `time`, `faces` and the `options`.
    `fields_of` is its inverse.
    """
    label = f"[{wound}|INJURY]" if wound else "[INJURY]"
    what = argument("wound", Kind.PART, label, phrase=True, offers=_hurts, example="All wounds")

    def make(wound: str | None, **fields: Any) -> Command:
        own = wounds(wound, **fields) if wounds else None
        if own and wound is None:
            return own
        care = {key: fields[key] for key in ("who", "scar", "time", "faces")}
        return HealInjury(injury=wound or "", otherwise=own, **care)

    def unmake(command: Command) -> Fields | None:
        if isinstance(command, HealInjury):
            return dict(command, wound=command.injury or None)
        return fields_of(command) if isinstance(command, HealWounds) else None

    params = [WHO, what, *options, _IN, FACES, _SCAR]
    return Verb("heal", Section.HEALING, example, params, make, _HEALING, unmake=unmake)


def drawback_verbs(command: type[SetDrawback], part: str, lost: str) -> tuple[Verb, Verb]:
    """`drawback` and `prosthetic`. Their examples name the `part`, and what is `lost`."""
    what = argument("part", Kind.PART, "PART|INJURY", offers=_hurts, title="For")
    text = replace(TEXT, key="drawback", title="What it costs them")

    def fields(it: Command, prosthetic: bool) -> Fields | None:
        return dict(it) if isinstance(it, SetDrawback) and it.prosthetic == prosthetic else None

    return (
        Verb(
            "drawback",
            Section.HEALING,
            f"drawback mara {part} Too weak for a bow --minus 1",
            [WHO, what, text, MINUS],
            command,
            "Say what a wound or an injury costs its owner. It replaces the drawback before.",
            unmake=partial(fields, prosthetic=False),
        ),
        Verb(
            "prosthetic",
            Section.HEALING,
            f"prosthetic jo {lost} An oak peg, loud on stone",
            [WHO, what, replace(text, title="What it is")],
            partial(command, prosthetic=True),
            "Fit a prosthetic. The drawback changes, and its minus ends; the wounds stay.",
            unmake=partial(fields, prosthetic=True),
        ),
    )


injure = Verb(
    "injure",
    Section.HEALING,
    "injure mara Broken nose --heals 3 weeks --minus 1",
    [
        WHO,
        replace(TEXT, title="Injury", example="Broken nose"),
        option(
            "--part",
            Kind.TEXT,
            "PART",
            "Where it is.",
            offers=lambda so_far: (named(e) for who in so_far.owners for e in who.body_parts),
        ),
        time_option("--heals", "When it heals by itself.", "heals", "Heals in, if by itself"),
        FACES,
        _SCAR,
        MINUS,
        SECRET,
    ],
    Injure,
    """Give someone an injury outside the game's own wounds: a broken nose, a curse.

    With no --heals, it lasts until `heal` names it. TIME is as for `rest`.
    """,
)
heal = heal_verb("heal mara curse --in 3 weeks")
drawback, prosthetic = drawback_verbs(SetDrawback, "arm", "leg")
