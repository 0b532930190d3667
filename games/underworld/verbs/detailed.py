"""Checks, and detailed combat: initiative, turns and attacks."""

from collections.abc import Sequence

from scarbook.games.underworld.rules.coins import Check
from scarbook.games.underworld.rules.detailed.attacks import Attack
from scarbook.games.underworld.rules.detailed.initiative import Initiative, NextTurn
from scarbook.grammar.offers import owned
from scarbook.grammar.options import TARGET, WHO
from scarbook.grammar.params import Kind, Param, argument, modifier, option
from scarbook.grammar.verbs import Section, Verb
from scarbook.grammar.words import clauses

WEAPONS = owned(lambda who: who.weapons)


def _for_each(flag: str, help: str) -> Param:
    return Param(flag.lstrip("-"), Kind.MODIFIER, switches={flag: 1}, default=0, help=help)


def _entrants(words: Sequence[str], asking: bool) -> Sequence[Sequence[str]]:
    """One word is one name, also if it has spaces, unless it is a whole list in quotes."""
    return [words] if len(words) == 1 and "," not in words[0] else clauses(words)


_POOLS = "The attack and defence pools, for this attack only."
_HEADS = "The physical heads of attack and defence."
_DAMAGE = "The physical heads of damage and armour. Against no armour, A is enough."
ATTACK_WORDS = (
    option(
        "with",
        Kind.PIECE,
        "WEAPON",
        "By default, the one last given by `arm`. Unarmed is 1 coin, non-lethal.",
        key="weapon",
        switches={"unarmed": "unarmed"},
        offers=WEAPONS,
    ),
    option("coins", Kind.NUMBER, "A", _POOLS, key="attack_coins"),
    option("coins", Kind.NUMBER, "D", _POOLS, key="defence_coins"),
    option("heads", Kind.FACE, "A", _HEADS, key="attack_heads"),
    option("heads", Kind.FACE, "D", _HEADS, key="defence_heads"),
    option("damage", Kind.FACE, "A", _DAMAGE, key="damage_heads"),
    option("damage", Kind.FACE, "[D]", _DAMAGE, key="armour_heads"),
)

check = Verb(
    "check",
    Section.FIGHTING,
    "check ash 2 --trait --guild",
    [
        WHO,
        argument("needed", Kind.NUMBER),
        _for_each("--trait", "A fitting trait: +1. Give it for each."),
        _for_each("--ability", "Breed ability or magic: +1 for each."),
        Param(
            "skill",
            switches={"--guild": "guild", "--secondary": "secondary"},
            help="One skill: +2 for a guild's, +1 for a secondary one.",
        ),
        option("--coins", Kind.NUMBER, "N", "The whole pool."),
        option("--heads", Kind.FACE, "N", "A physical throw."),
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
    [Param("entrants", Kind.CLAUSES, params=_ENTRANT, split=_entrants, default=())],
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
    alias="x",
)
attack = Verb(
    "attack",
    Section.ATTACKS,
    "attack ash king with knife heads 3 1 damage 2 _",
    [WHO, TARGET, *ATTACK_WORDS],
    Attack,
    """Throw attack against defence, then damage against armour.

    A is the attacker's count and D the defender's. One that you leave out, or give as _, is thrown
    for you.
    """,
    alias="a",
)
