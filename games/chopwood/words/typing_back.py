"""A stored duel, round or hit as the line that would make it."""

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.world import World
from scarbook.domain.text.matching import one_word
from scarbook.games.chopwood.rules.big_fight import Round
from scarbook.games.chopwood.rules.duel import Duel
from scarbook.games.chopwood.rules.hits import Hit
from scarbook.games.chopwood.rules.state import Attack, Fighter


def line(command: Command, world: World) -> str | None:
    if isinstance(command, Hit):
        blow = Attack(who="", **command.model_dump())
        return f"hit {_attack(blow, world, command.target)}"
    if isinstance(command, Duel):
        attacks = (_attack(each, world, each.who) for each in (command.first, command.second))
        return f"duel {', '.join(attacks)}"
    if isinstance(command, Round):
        attacks = (_attack(each, world, each.who, each.target) for each in command.attacks)
        return f"round {'--again ' * command.again}{', '.join(attacks)}".strip()
    return None


def _attack(attack: Attack, world: World, *people: str) -> str:
    def name(who: str) -> str:
        return one_word(world.get(Fighter, who).name)

    armour = {piece.id: piece.name for piece in world.get(Fighter, attack.target).armour}
    words = [
        *map(name, people),
        one_word(attack.part),
        attack.roll,
        attack.modifier and f"{'plus' if attack.modifier > 0 else 'minus'} {abs(attack.modifier)}",
        attack.limb and f"with {one_word(attack.limb)}",
        attack.through and "through",
        attack.no_save and "no-save",
        attack.save and f"save {attack.save}",
        attack.instinct and f"instinct {attack.instinct}",
        attack.on in armour and f"on {one_word(armour[attack.on or ''])}",
        attack.by and f"by {name(attack.by)}",
        attack.manner,
    ]
    return " ".join(str(word) for word in words if word)
