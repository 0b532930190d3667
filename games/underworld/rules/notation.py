"""The notation for armour, weapons and tokens, read as people really type it."""

import re
from typing import Literal

from scarbook.games import kit
from scarbook.games.kit.text import MINUS_SIGNS, counted, quoted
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
_AMOUNT = rf"(?P<sign>plus |minus |[+{MINUS_SIGNS}])? ?(?P<size>[0-9]{{1,9}})(?: coins?)?"
_INITIATIVE = [
    re.compile(rf"(?<=\S)(?:[,;] ?| )[(\[]?{form}[)\]]?", re.IGNORECASE)
    for form in (rf"init(?:iative)?:? ?{_AMOUNT}", rf"(?=\D){_AMOUNT} (?:to )?init(?:iative)?\b")
]


class ArmourSpec(kit.Model):
    """A piece of armour, or a defensive ability, as it is declared."""

    name: kit.Name
    coins: int
    initiative: int = 0
    """The coins that it adds to initiative, or takes."""


class WeaponSpec(kit.Model):
    """A weapon as it is declared."""

    name: kit.Name
    coins: int
    scale: Scale = "lethal"
    initiative: int = 0


def parse_armour(text: str) -> ArmourSpec:
    """Read `Leather coat: 1 coin`, or `Plate: 3 coins, initiative -1`."""
    found, initiative = _read(text, "armour", "Leather coat: 1 coin")
    return ArmourSpec(name=found["name"], coins=int(found["coins"]), initiative=initiative)


def parse_weapon(text: str) -> WeaponSpec:
    """Read `Knife: 2 coins`, or `Cosh: 2 coins (non-lethal)`."""
    found, initiative = _read(text, "weapon", "Cosh: 2 coins (non-lethal)")
    scale: Scale = "non-lethal" if (found["scale"] or "").lower().startswith("non") else "lethal"
    name, coins = found["name"], int(found["coins"])
    return WeaponSpec(name=name, coins=coins, scale=scale, initiative=initiative)


def gear_notation(gear: Piece | Weapon) -> str:
    """The notation that `parse_armour` or `parse_weapon` reads back as the same gear."""
    non_lethal = isinstance(gear, Weapon) and gear.scale == "non-lethal"
    coins = counted(gear.coins, "coin") + " (non-lethal)" * non_lethal
    return f"{gear.name}: {coins}" + (
        f", initiative {gear.initiative:+}" if gear.initiative else ""
    )


def parse_tokens(text: str | None) -> tuple[int | None, ...]:
    """Read `HTH` as the heads on each token. `_` is a token, or all three, yet to be thrown."""
    faces = "___" if text in (None, "_") else str(text).upper()
    if not re.fullmatch("[HT_]{3}", faces):
        raise kit.Refusal(
            f"{quoted(str(text))} is not three tokens. Write H or T for attack, defence and goal, "
            "as in HTH, or _ to have them thrown."
        )
    return tuple({"H": 1, "T": 0}.get(face) for face in faces)


def _read(text: str, what: Literal["armour", "weapon"], example: str) -> tuple[re.Match[str], int]:
    tidy = " ".join(text.split())
    rest, initiative = _without_initiative(tidy[: _LONGEST + 1])
    found = _GEAR.fullmatch(rest) if len(tidy) <= _LONGEST else None
    if not found or _COUNT_IN_NAME.search(found["name"]) or (what == "armour" and found["scale"]):
        raise kit.Refusal(f'{quoted(tidy)} is not {what} notation. Write it as "{example}".')
    return found, initiative


def _without_initiative(text: str) -> tuple[str, int]:
    """It comes after the coins, so "Ring of Initiative 1" is only a name and its coins."""
    for found in filter(None, (each.search(text) for each in _INITIATIVE)):
        rest = text[: found.start()] + text[found.end() :]
        if re.search(r"\d", text[: found.start()]) and _GEAR.fullmatch(rest):
            is_plus = (found["sign"] or "+").lower() in ("+", "plus ")
            return rest, int(found["size"]) * (1 if is_plus else -1)
    return text, 0
