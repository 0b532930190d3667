"""Checks, and detailed combat: initiative, turns and attacks."""

from dataclasses import replace
from typing import Any

from scarbook.games import kit
from scarbook.games.kit.verbs import (
    ORDERS,
    TARGET,
    WHO,
    Kind,
    Param,
    Section,
    Verb,
    WrongUsage,
    argument,
    declare_with,
    modifier,
    option,
    owned,
)
from scarbook.games.underworld.rules.coins import Check
from scarbook.games.underworld.rules.detailed.attacks import Attack
from scarbook.games.underworld.rules.detailed.initiative import Initiative, NextTurn

WEAPONS = owned(lambda who: who.weapons)


def _for_each(key: str, title: str, help: str) -> Param:
    return Param(key, Kind.MODIFIER, switches={f"--{key}": 1}, default=0, help=help, title=title)


def _pair(word: str, kind: Kind, help: str, *keys: str, last: str = "D") -> list[Param]:
    """The attacker's count, and then the defender's."""
    return [option(word, kind, e, help, key=k) for e, k in zip(("A", last), keys, strict=True)]


def _attack(who: str, target: str | None, orders: bool, **words: Any) -> Attack | kit.Ordered:
    """Throw attack against defence, then damage against armour.

    A is the attacker's count and D the defender's. One that you leave out, or give as _, is thrown
    for you.
    """
    if not orders:
        return Attack(who=who, target=target or "", **words)
    if target is not None:
        raise WrongUsage("With --orders, the order has the target: `attack ash --orders`.")
    changes = {key: value for key, value in words.items() if value is not None}
    return kit.Ordered(move="attack", who=who, changes=changes)


_WEAPON = option(
    "with",
    Kind.PIECE,
    "WEAPON",
    "By default, the one last given by `arm`. Unarmed is 1 coin, non-lethal.",
    key="weapon",
    switches={"unarmed": "unarmed"},
    offers=WEAPONS,
)
_COINS = _pair("coins", Kind.NUMBER, "The pools, just this once.", "attack_coins", "defence_coins")
_HEADS = _pair("heads", Kind.FACE, "Physical attack and defence.", "attack_heads", "defence_heads")
_DAMAGE = _pair(
    "damage", Kind.FACE, "Physical damage and armour.", "damage_heads", "armour_heads", last="[D]"
)

check = Verb(
    "check",
    Section.FIGHTING,
    "check ash 2 --trait --guild",
    [
        WHO,
        argument("needed", Kind.NUMBER, title="Heads needed", example="1"),
        _for_each("trait", "Traits that fit", "A fitting trait: +1. Give it for each."),
        _for_each("ability", "Abilities that fit", "Breed ability or magic: +1 for each."),
        Param(
            "skill",
            switches={"--guild": "guild", "--secondary": "secondary"},
            help="One skill: +2 for a guild's, +1 for a secondary one.",
            titles={"guild": "Guild, +2", "secondary": "Secondary, +1"},
        ),
        option("--coins", Kind.NUMBER, "N", "The whole pool.", title="Or the whole pool"),
        option("--heads", Kind.FACE, "N", "A physical throw.", title="Heads, if thrown by hand"),
    ],
    Check,
    """Make a Head Count: throw coins for at least NEEDED heads.

    The pool is 1 coin and whatever the options add, unless --coins gives it whole.
    """,
    alias="c",
)
_ENTRANT = (
    WHO,
    argument("heads", Kind.FACE, "[HEADS]"),
    modifier("The coins that the situation adds or takes."),
)
initiative = Verb(
    "initiative",
    Section.FIGHTING,
    "initiative ash 2 plus 1, king 0",
    [Param("entrants", Kind.CLAUSES, params=_ENTRANT, default=())],
    Initiative,
    """Throw for the order of a fight. Most heads acts first.

    HEADS is a physical throw. Anyone in the fight who has no place yet is thrown for too. With no
    names, everyone throws anew.
    """,
    alias="i",
)
next_ = Verb(
    "next",
    Section.FIGHTING,
    "next",
    [],
    NextTurn,
    "Pass the turn to the next place in the order.",
    title="Next turn",
    alias="x",
)
attack = Verb(
    "attack",
    Section.ATTACKS,
    "attack ash king with knife heads 3 1 damage 2 _",
    [WHO, replace(TARGET, unless=("orders",)), _WEAPON, *_COINS, *_HEADS, *_DAMAGE, ORDERS],
    _attack,
    alias="a",
)
declare = declare_with(
    "declare ash king with knife heads 3",
    [
        replace(_WEAPON, key="aim", title="Weapon"),
        replace(_HEADS[0], key="roll", help="A physical throw."),
    ],
    [replace(each, example="as usual") for each in _COINS],
)
