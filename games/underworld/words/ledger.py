"""UnderWorld's entries in the history of gear and the injury ledger, whose parts are scales."""

from functools import singledispatch

from scarbook.domain.decider.events import Event
from scarbook.games.underworld.rules import gear, wounds
from scarbook.games.underworld.rules.detailed.attacks import ArmourThrown
from scarbook.games.underworld.rules.healing import WoundHealed
from scarbook.projections.sql.ledger import Ledger

_OUT = {"lethal": "fatal", "non-lethal": "knock-out"}
_TREATMENTS = {"healed": "healed", "woken": "shaken off", "revived": "revived"}


@singledispatch
def record(fact: Event, ledger: Ledger) -> None:
    """Most facts belong in neither."""


@record.register
def _(fact: wounds.WoundTaken, ledger: Ledger) -> None:
    severity = _OUT[fact.scale] if fact.severity == "out" else fact.severity
    ledger.open(fact.wound, fact.who, fact.scale, severity, fact.dealer)


@record.register
def _(fact: wounds.WoundsConverted, ledger: Ledger) -> None:
    for wound in fact.replaced:
        ledger.close(wound, "merged into a serious wound", None)
    ledger.open(fact.wound, fact.who, fact.scale, "serious", fact.dealer)


@record.register
def _(fact: WoundHealed, ledger: Ledger) -> None:
    ledger.close(fact.wound, _TREATMENTS[fact.cure], fact.scar)


@record.register
def _(fact: gear.WeaponReadied, ledger: Ledger) -> None:
    ledger.note_gear(fact.weapon.id, fact.who, "taken up")


@record.register
def _(fact: gear.ArmourWorn, ledger: Ledger) -> None:
    ledger.note_gear(fact.piece.id, fact.who, "put on")


@record.register
def _(fact: gear.AdvantageKept, ledger: Ledger) -> None:
    ledger.note_gear(fact.talent.id, fact.who, "gained")


@record.register
def _(fact: ArmourThrown, ledger: Ledger) -> None:
    for piece in fact.pieces if fact.effect else ():
        ledger.note_gear(piece, fact.who, f"{fact.effect} a hit")


@record.register
def _(fact: gear.GearGiven, ledger: Ledger) -> None:
    ledger.note_gear(fact.gear, fact.to, "changed hands")


@record.register
def _(fact: gear.GearDropped, ledger: Ledger) -> None:
    ledger.note_gear(fact.gear, fact.who, "dropped")
