"""Duels, rounds and hits, and the words that describe an attack."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from scarbook.games import kit
from scarbook.games.chopwood.rules.big_fight import Round
from scarbook.games.chopwood.rules.duel import Duel
from scarbook.games.chopwood.rules.fix import Fix
from scarbook.games.chopwood.rules.hits import Hit
from scarbook.games.chopwood.rules.notation import BEST_PART
from scarbook.games.chopwood.rules.state import Attack
from scarbook.games.chopwood.rules.tactics import ChopwoodTactics
from scarbook.games.kit.verbs import (
    ASKING,
    IN_POWERSHELL,
    ORDERS,
    TARGET,
    WHO,
    Choice,
    Fields,
    Kind,
    Param,
    Phrase,
    Section,
    SoFar,
    Verb,
    WrongUsage,
    argument,
    declare_with,
    modifier,
    named,
    option,
    switch,
)


def _parts_left(so_far: SoFar) -> Iterable[Choice]:
    for part in (part for who in so_far.owners for part in who.parts if not part.destroyed):
        yield named(part.name, f"{'crippled' * len(part.wounds)} {'lethal' * part.lethal}".strip())


PART = argument(
    "part", Kind.PART, of="target", unless=(ASKING, "orders"), default=BEST_PART, offers=_parts_left
)
_BLOW = (
    switch("through", "Also damage the armour whose save it beats.", title="Through armour"),
    switch("no-save", "Skip armour and Death Instinct."),
    option(
        "save", Kind.FACE, "N", "The target's armour d6 against this attack.", title="Save's d6"
    ),
    option(
        "instinct", Kind.FACE, "N", "The target's Death Instinct d6.", title="Death Instinct's d6"
    ),
    option(
        "on",
        Kind.PIECE,
        "PIECE",
        "The piece that pays for a stopped hit.",
        of="target",
        title="Armour that pays",
    ),
    option(
        "by",
        Kind.TARGET,
        "ALLY",
        "Who deals the hit, which another's roll may have won.",
        example="No one",
    ),
    Param(
        "manner",
        title="Or by a",
        switches={"mishap": "mishap", "ploy": "ploy"},
        help="The loser's blunder, or the winner's plan, deals it.",
    ),
)
ROLL_AND_WORDS = (
    argument("roll", Kind.FACE, "[ROLL]"),
    modifier("Add to the Fight Die, or take away."),
    option(
        "with",
        Kind.PART,
        "LIMB",
        "The attacking limb. A wound to it cancels the attack in a round.",
        key="limb",
        title="With the",
        offers=_parts_left,
    ),
    *_BLOW,
)


def _one_cause(fields: Fields) -> Fields:
    if fields["by"] and fields["manner"]:
        raise WrongUsage(f"`{fields['manner']}` contradicts `by`. Give only one.")
    return fields


def _duel(attacks: Sequence[Fields], orders: bool) -> Duel | kit.Ordered:
    """Two fighters roll. The higher hits, and on a tie both do.

    PART is the opponent's part aimed at. A die that you leave out is rolled for you.
    """
    if orders:
        if [Attack(**each) for each in attacks] != [Attack(who=attacks[0]["who"], part=BEST_PART)]:
            raise WrongUsage("With --orders, name one fighter alone: `duel mara --orders`.")
        return kit.Ordered(move="duel", who=attacks[0]["who"])
    if len(attacks) != 2:
        raise WrongUsage(
            f"A duel is two attacks and a comma: `duel mara head 5, thug1 torso 3`. {IN_POWERSHELL}"
        )
    first, second = (Attack(**_one_cause(each)) for each in attacks)
    return Duel(first=first, second=second)


def _round(attacks: Sequence[Fields], again: bool, orders: bool) -> Round | kit.Ordered:
    """Everyone rolls, and attacks resolve from the highest down.

    WHO may be a range such as thug1-3, or `party`. A bare `round` repeats the last round's attacks
    that are still possible, with new dice.
    """
    if orders:
        if attacks or again:
            raise WrongUsage("`round --orders` takes nothing else. `declare` changes an order.")
        return kit.Ordered(move="round")
    return Round(attacks=tuple(Attack(**_one_cause(each)) for each in attacks), again=again)


def _fix(target: str | None, part: str | None, **fields: Any) -> Fix:
    if part is None:  # The fix finds out whether a lone name is a part or a target.
        target, part = None, target
    given = {key: value for key, value in _one_cause(fields).items() if value is not None}
    if len(given) == 1 and part is None:
        raise WrongUsage("Say what to change, as in `fix 41 mara 5` or `fix 41 mara save 2`.")
    return Fix(target=target, part=part, **given)


duel = Verb(
    "duel",
    Section.ATTACKS,
    "duel mara head 5, thug1 torso 3",
    [
        argument(
            "attacks",
            Kind.CLAUSES,
            "WHO PART [ROLL] [WORD...], WHO PART ...",
            params=(WHO, PART, *ROLL_AND_WORDS),
            size=2,
        ),
        ORDERS,
    ],
    _duel,
    alias="d",
    unmake=lambda it: {"attacks": (it.first, it.second)} if isinstance(it, Duel) else None,
)
round_ = Verb(
    "round",
    Section.ATTACKS,
    "round mara thug1 arms 6, thug1-3 jo torso",
    [
        Param("attacks", Kind.CLAUSES, params=(WHO, TARGET, PART, *ROLL_AND_WORDS), default=()),
        switch("--again", "The last round, with these attacks changed or added."),
        ORDERS,
    ],
    _round,
    alias="r",
)
hit = Verb(
    "hit",
    Section.ATTACKS,
    "hit mara legs save 4",
    [TARGET, PART, *_BLOW],
    lambda **fields: Hit(**_one_cause(fields)),
    """Land a hit with no roll: a trap, a fall, your say-so.

    TARGET may be a range, or `party`.
    """,
    alias="h",
)
fix = Phrase(
    "fix",
    "fix 41 mara save 2",
    [WHO, *(replace(e, required=False, default=None) for e in (TARGET, PART, *ROLL_AND_WORDS))],
    _fix,
    "WHO is the attacker in a duel or round: `fix 41 mara 5`, `fix 41 mara thug2 head`.",
)
declare = declare_with(
    "declare mara thug1 head 5",
    [replace(PART, key="aim", title="Part"), ROLL_AND_WORDS[0]],
    [each for each in ROLL_AND_WORDS if each.key in ChopwoodTactics.options],
)
