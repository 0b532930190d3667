"""Story time passing."""

from typing import Any

from scarbook.domain.shared.rest import Rest
from scarbook.grammar.options import FACES, time
from scarbook.grammar.params import argument, switch
from scarbook.grammar.verbs import Section, Verb, WrongUsage


def _rest(days: str | None, until_healed: bool, **fields: Any) -> Rest:
    """Let time pass in the story. Whatever is mending heals on its own day.

    TIME is days, or has a unit, or is dice: 10, 3w, 3 weeks, 2 months, 1 year, 2d6 days.
    --until-healed waits for the party, or for WHO: a name, a range, or several with commas.
    """
    if until_healed:
        patients = (each.strip() for each in (days or "").split(","))
        return Rest(until_healed=True, patients=tuple(filter(None, patients)), **fields)
    if not days:
        raise WrongUsage("TIME is missing. Write `rest 3 weeks`, or `rest --until-healed`.")
    return Rest(days=time(days), **fields)


rest = Verb(
    "rest",
    Section.CAMPAIGN,
    "rest 3 weeks",
    [
        argument("days", label="[TIME|WHO]", phrase=True, title="For", example="3 weeks"),
        switch("--until-healed", "Until the last day on which something heals."),
        FACES,
        switch("--heal", "Then heal the party's other wounds.", title="Then heal all wounds"),
        switch("--repair", "Then repair the party's armour.", title="Then repair all armour"),
    ],
    _rest,
    unmake=lambda it: dict(it) if isinstance(it, Rest) and not it.patients else None,
)
