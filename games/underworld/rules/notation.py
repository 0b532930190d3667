"""The notation for armour, weapons and tokens, read as people really type it."""

import re
from typing import Literal

from scarbook.games import kit
from scarbook.games.kit.text import counted, quoted
from scarbook.games.underworld.rules.state import Piece, Scale, Weapon

_LONGEST = 1000
# A bare number is one digit, so that "Colt 45" is only a name, and so is "Helmet Mk 2".
_GEAR = re.compile(
    r"""(?P<name>.*?[^\s:：=,–—-])
        (?: \ ?[:：=(\[]\ ? | \ [–—-]\ | ,?\ (?=\+?\d+\ ?coin)
          | (?<!\bmk)(?<!\bmk\.)(?<!\bmark)(?<!\bno\.),?\ (?=\d\b) )
        (?P<coins>[+-]?\d{1,9}) (?:\ ?coins?)? \ ?[)\]]?
        (?: [,;]?\ ?(?:[(\[]|--)? (?P<scale>(?:non[\ _-]?)?lethal) [)\]]? )? \.?""",
    re.IGNORECASE | re.VERBOSE,
)
# A name that holds a count of its own is two pieces run together, or a slip in the number.
_COUNT_IN_NAME = re.compile(
    r"[:：=] ?[+-]?\d+\b"
    r"|\d(?: ?coins?)?[)\]]?(?: ?\(?(?:non.?)?lethal\)?)?(?:[,;]| (?:and|[&+/]) )",
    re.IGNORECASE,
)


class ArmourSpec(kit.Model):
    """A piece of armour, or a defensive ability, as it is declared."""

    name: kit.Name
    coins: int


class WeaponSpec(kit.Model):
    """A weapon as it is declared."""

    name: kit.Name
    coins: int
    scale: Scale = "lethal"


def parse_armour(text: str) -> ArmourSpec:
    """Read `Leather coat: 1 coin`."""
    found = _read(text, "armour", "Leather coat: 1 coin")
    return ArmourSpec(name=found["name"], coins=int(found["coins"]))


def parse_weapon(text: str) -> WeaponSpec:
    """Read `Knife: 2 coins`, or `Cosh: 2 coins (non-lethal)`."""
    found = _read(text, "weapon", "Cosh: 2 coins (non-lethal)")
    scale: Scale = "non-lethal" if (found["scale"] or "").lower().startswith("non") else "lethal"
    return WeaponSpec(name=found["name"], coins=int(found["coins"]), scale=scale)


def gear_notation(gear: Piece | Weapon) -> str:
    """The notation that `parse_armour` or `parse_weapon` reads back as the same gear."""
    non_lethal = isinstance(gear, Weapon) and gear.scale == "non-lethal"
    return f"{gear.name}: {counted(gear.coins, 'coin')}{' (non-lethal)' if non_lethal else ''}"


def parse_tokens(text: str | None) -> tuple[int | None, ...]:
    """Read `HTH` as the heads on each token. `_` is a token, or all three, yet to be thrown."""
    faces = "___" if text in (None, "_") else str(text).upper()
    if not re.fullmatch("[HT_]{3}", faces):
        raise kit.Refusal(
            f"{quoted(str(text))} is not three tokens. Write H or T for attack, defence and goal, "
            "as in HTH, or _ to have them thrown."
        )
    return tuple({"H": 1, "T": 0}.get(face) for face in faces)


def _read(text: str, what: Literal["armour", "weapon"], example: str) -> re.Match[str]:
    tidy = " ".join(text.split())
    found = _GEAR.fullmatch(tidy) if len(tidy) <= _LONGEST else None
    if not found or _COUNT_IN_NAME.search(found["name"]) or (what == "armour" and found["scale"]):
        raise kit.Refusal(f'{quoted(tidy)} is not {what} notation. Write it as "{example}".')
    return found
