"""A stored attack, check or initiative as the line that would make it."""

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.world import World
from scarbook.domain.text.matching import one_word
from scarbook.games.underworld.rules.coins import Check
from scarbook.games.underworld.rules.detailed.attacks import Attack
from scarbook.games.underworld.rules.detailed.initiative import Entrant, Initiative
from scarbook.games.underworld.rules.state import Fighter


def line(command: Command, world: World) -> str | None:
    if isinstance(command, Attack):
        return " ".join(_attack(command, world))
    if isinstance(command, Check):
        return " ".join(_check(command, world))
    if isinstance(command, Initiative):
        return f"initiative {', '.join(_entrant(each, world) for each in command.entrants)}".strip()
    return None


def _name(who: str, world: World) -> str:
    return one_word(world.get(Fighter, who).name)


def _attack(attack: Attack, world: World) -> list[str]:
    words = ["attack", _name(attack.who, world), _name(attack.target, world)]
    if attack.weapon:
        weapons = {each.id: each.name for each in world.get(Fighter, attack.who).weapons}
        name = weapons.get(attack.weapon)
        words += ["with", one_word(name)] if name else ["unarmed"]
    pairs = {
        "coins": (attack.attack_coins, attack.defence_coins),
        "heads": (attack.attack_heads, attack.defence_heads),
        "damage": (attack.damage_heads, attack.armour_heads),
    }
    for word, pair in pairs.items():
        if pair != (None, None):
            words += [word, *("_" if count is None else str(count) for count in pair)]
    return words


def _check(check: Check, world: World) -> list[str]:
    counts = {"--coins": check.coins, "--heads": check.heads}
    return [
        *("check", _name(check.who, world), str(check.needed)),
        *["--trait"] * check.trait,
        *["--ability"] * check.ability,
        *([f"--{check.skill}"] if check.skill else []),
        *(f"{flag} {count}" for flag, count in counts.items() if count is not None),
    ]


def _entrant(entrant: Entrant, world: World) -> str:
    heads = "" if entrant.heads is None else f" {entrant.heads}"
    sign = "plus" if entrant.modifier > 0 else "minus"
    modifier = f" {sign} {abs(entrant.modifier)}" if entrant.modifier else ""
    return f"{_name(entrant.who, world)}{heads}{modifier}"
