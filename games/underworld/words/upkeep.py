"""The tellings of gear and of healing."""

from collections import Counter

from scarbook.games.kit.text import counted, listed
from scarbook.games.kit.words import Cure, GearNote, RecapNotes, Story, deed, says, tell
from scarbook.games.underworld.rules import gear, healing
from scarbook.games.underworld.rules.notation import gear_notation
from scarbook.games.underworld.words import phrases

_TREATMENTS = {
    "healed": "healed",
    "rested": "healed with rest",
    "woken": "shaken off",
    "revived": "revived",
}


def _takes_up(fact: gear.WeaponReadied | gear.ArmourWorn, notes: RecapNotes) -> None:
    if not notes.cast.new(fact.who):
        item = fact.weapon if isinstance(fact, gear.WeaponReadied) else fact.piece
        notes.deed(fact.who, f"takes up {item.name}", f"take up {item.name}")


@tell.register(
    gear.WeaponReadied,
    recap=_takes_up,
    harm=lambda fact: [GearNote(fact.weapon.id, fact.who, "taken up")],
)
def _(fact: gear.WeaponReadied, story: Story) -> None:
    story.line(f"{story.who(fact.who)} takes up {gear_notation(fact.weapon)}.")


@tell.register(
    gear.ArmourWorn,
    recap=_takes_up,
    harm=lambda fact: [GearNote(fact.piece.id, fact.who, "put on")],
)
def _(fact: gear.ArmourWorn, story: Story) -> None:
    story.line(f"{story.who(fact.who)} wears {gear_notation(fact.piece)}.")


def _can_call_on(fact: gear.AdvantageKept, notes: RecapNotes) -> None:
    if not notes.cast.new(fact.who):
        notes.deed(fact.who, *[f"can now call on {fact.talent.name}"] * 2)


tell.register(
    gear.AdvantageKept,
    says("{who} has an advantage for good: {talent.name}."),
    recap=_can_call_on,
    harm=lambda fact: [GearNote(fact.talent.id, fact.who, "gained")],
)
tell.register(
    gear.GearGiven,
    says("{name} passes from {who} to {to}."),
    harm=lambda fact: [GearNote(fact.gear, fact.to, "changed hands")],
)
tell.register(
    gear.GearDropped,
    says("{who} drops {name}."),
    harm=lambda fact: [GearNote(fact.gear, fact.who, "dropped")],
)
tell.register(healing.Woke, says("{who} comes round."), recap=deed("comes round", "come round"))


def _is_healed(fact: healing.WoundHealed, notes: RecapNotes) -> None:
    if fact.cure in ("healed", "rested") and notes.cast.party(fact.who):
        wound = phrases.a_wound(fact.severity, fact.scale)
        notes.gather((notes.who(fact.who), wound, fact.scar), _healed)


def _healed(wounds: list[tuple[str, str, str | None]]) -> str:
    patients: dict[str, list[str]] = {}
    for name, wound, scar in wounds:
        patients.setdefault(name, []).append(f"{wound} (“{scar}”)" if scar else wound)
    plain = {name: not any(scar for who, _, scar in wounds if who == name) for name in patients}
    return " ".join(
        f"{name} is healed of {f'{len(own)} wounds' if own[1:] and plain[name] else listed(own)}."
        for name, own in patients.items()
    )


@tell.register(
    healing.WoundHealed,
    recap=_is_healed,
    harm=lambda fact: [Cure(fact.who, _TREATMENTS[fact.cure], fact.scar, fact.wound)],
)
def _(fact: healing.WoundHealed, story: Story) -> None:
    name = story.who(fact.who)
    if fact.cure == "woken":
        story.gather(name, _shaken_off)
    elif fact.cure == "revived":
        story.line("The fatal wound closes.")
    else:
        scar = f" It leaves a scar: {fact.scar}" if fact.scar else ""
        story.line(f"{name} is healed of {phrases.a_wound(fact.severity, fact.scale)}.{scar}")


def _shaken_off(names: list[str]) -> str:
    each = Counter(names).items()
    return " ".join(f"{name} shakes off {counted(n, 'non-lethal wound')}." for name, n in each)
