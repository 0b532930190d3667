"""Checks, and detailed combat: initiative, turns and attacks."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from scarbook.app import Command, underworld
from scarbook.domain.text.english import quoted
from scarbook.grammar.options import Who
from scarbook.grammar.verbs import Section, WrongUsage, ruling
from scarbook.grammar.words import IN_POWERSHELL, clauses, is_number, number

_ATTACK = "WHO TARGET [with WEAPON|unarmed] [coins A D] [heads A D] [damage A [D]]"
_ENTRANT = "WHO [HEADS] [plus N|minus N]"
# The attacker's field and the defender's, for each word that takes a pair of counts.
PAIRS = {
    "coins": ("attack_coins", "defence_coins"),
    "heads": ("attack_heads", "defence_heads"),
    "damage": ("damage_heads", "armour_heads"),
}
SIGNS = {"plus": 1, "minus": -1}


def _is_count(word: str) -> bool:
    return word == "_" or is_number(word)


def _count(word: str, what: str) -> int | None:
    """`_` leaves it to Scarbook."""
    return None if word == "_" else number(word, what)


def _counted(flag: str, help: str) -> Any:
    return typer.Option(flag, count=True, show_default=False, metavar="", help=help)


@ruling("check", Section.FIGHTING, "check ash 2 --trait --guild")
def check(
    who: Who,
    needed: Annotated[int, typer.Argument(metavar="NEEDED", show_default=False)],
    coins: Annotated[int | None, typer.Option(metavar="N", help="The whole pool.")] = None,
    trait: Annotated[int, _counted("--trait", "A fitting trait: +1. Give it for each.")] = 0,
    ability: Annotated[int, _counted("--ability", "Breed ability or magic: +1 for each.")] = 0,
    guild: Annotated[int, _counted("--guild", "A guild skill: +2.")] = 0,
    secondary: Annotated[int, _counted("--secondary", "A secondary skill: +1.")] = 0,
    heads: Annotated[
        str, typer.Option(metavar="N", help="A physical throw.", show_default=False)
    ] = "_",
) -> Command:
    """Make a Head Count: throw coins for at least NEEDED heads.

    The pool is 1 coin and whatever the options add, unless --coins gives it whole.
    """
    if guild + secondary > 1:
        raise WrongUsage("A check uses one skill. Give --guild or --secondary once, and not both.")
    return underworld.Check(
        who=who,
        needed=needed,
        coins=coins,
        trait=trait,
        ability=ability,
        skill="guild" if guild else "secondary" if secondary else None,
        heads=_count(heads, "--heads"),
    )


@ruling("initiative", Section.FIGHTING, "initiative ash 2 plus 1, king 0")
def initiative(
    words: Annotated[list[str] | None, typer.Argument(metavar=f"[{_ENTRANT}, ...]")] = None,
) -> Command:
    """Throw for the order of a fight. Most heads acts first.

    HEADS is a physical throw, and plus or minus the coins that the situation adds or takes.
    Anyone in the fight who has no place yet is thrown for too. With no names, everyone throws anew.
    """
    # One word is one name, also if it has spaces, unless it is a whole list in quotes.
    lone = words and len(words) == 1 and "," not in words[0]
    found = [words] if words and lone else clauses(words or [])
    return underworld.Initiative(entrants=tuple(map(_entrant, found)))


def _entrant(words: Sequence[str]) -> underworld.Entrant:
    who, *rest = words
    heads = _count(rest.pop(0), "HEADS") if rest and _is_count(rest[0]) else None
    modifier = 0
    while rest:
        word = rest.pop(0)
        if word.lower() not in SIGNS or not rest:
            raise WrongUsage(
                f"{quoted(word)} doesn't fit there. Write {_ENTRANT}, with a comma between "
                f"fighters and double quotes round a name of several words. {IN_POWERSHELL}"
            )
        modifier += SIGNS[word.lower()] * number(rest.pop(0), f"`{word}`")
    return underworld.Entrant(who=who, heads=heads, modifier=modifier)


@ruling("next", Section.FIGHTING, "next")
def next_() -> Command:
    """Pass the turn to the next place in the order."""
    return underworld.NextTurn()


@ruling("attack", Section.ATTACKS, "attack ash king with knife heads 3 1 damage 2 _")
def attack(words: Annotated[list[str], typer.Argument(metavar=_ATTACK)]) -> Command:
    """Throw attack against defence, then damage against armour.

    A count that you leave out, or give as _, is thrown for you.

    \b
      with WEAPON   by default, the one last given by `arm`
      unarmed       1 coin, non-lethal
      coins A D     the attack and defence pools, for this attack only
      heads A D     the physical heads of attack and defence
      damage A D    the physical heads of damage and armour; against no armour, A is enough
    """
    if len(words) < 2:
        raise WrongUsage(f"An attack needs an attacker and a target. Write {_ATTACK}.")
    who, target, *rest = words
    fields: dict[str, Any] = {}
    while rest:
        word = rest.pop(0)
        given = _attack_word(word, rest)
        if given.keys() & fields.keys():
            raise WrongUsage(f"`{word}` repeats or contradicts an earlier word. Give only one.")
        fields |= given
    return underworld.Attack(who=who, target=target, **fields)


def _attack_word(word: str, rest: list[str]) -> dict[str, Any]:
    """The fields that a word gives. It takes what it needs from the words after it."""
    if word.lower() == "unarmed":
        return {"weapon": word}
    if word.lower() == "with":
        if not rest:
            raise WrongUsage("`with` needs a weapon, or `unarmed`.")
        return {"weapon": rest.pop(0)}
    if word.lower() not in PAIRS:
        raise WrongUsage(
            f"{quoted(word)} doesn't fit there. Write {_ATTACK}, "
            "with double quotes round a name of several words."
        )
    if word.lower() == "damage" and rest and not (rest[1:] and _is_count(rest[1])):
        rest.insert(1, "_")
    if len(rest) < 2:
        raise WrongUsage(
            f"`{word}` needs two counts: the attacker's, then the defender's. Either may be _."
        )
    return {field: _count(rest.pop(0), f"`{word}`") for field in PAIRS[word.lower()]}
