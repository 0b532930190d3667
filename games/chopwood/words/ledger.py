"""Chopwood's entries in the injury ledger and the history of armour."""

from functools import singledispatch

from scarbook.domain.decider.events import Event
from scarbook.games.chopwood.rules import armour, healing, instinct
from scarbook.games.chopwood.rules.wounds import WoundTaken
from scarbook.projections.sql.ledger import Ledger
from scarbook.projections.words.milestones import Milestone, milestone

# The treatment that each cure is recorded as, and the scar that it leaves unless the GM names one.
_CURES = {
    "healed": ("healed", "Scarred {}"),
    "rested": ("healed with rest", "Scarred {}"),
    "regrown": ("regrown", "Regrown {}"),
    "revived": ("revived", "The mark of a fatal wound to the {}"),
}


@singledispatch
def record(fact: Event, ledger: Ledger) -> None:
    """Most facts belong in neither."""


@record.register
def _(fact: WoundTaken, ledger: Ledger) -> None:
    severity = "crippled" if fact.wounds == 1 else "destroyed"
    ledger.open(fact.wound, fact.who, fact.part, severity, fact.dealer, fact.effect)


@record.register
def _(fact: healing.WoundHealed, ledger: Ledger) -> None:
    treatment, scar = _CURES[fact.cure]
    ledger.close(fact.wound, treatment, fact.scar or scar.format(fact.part))


@record.register
def _(fact: healing.DrawbackChanged, ledger: Ledger) -> None:
    treatment = {"treatment": "prosthetic"} if fact.prosthetic else {}
    ledger.change(fact.wound, drawback=fact.drawback, **treatment)


@record.register
def _(fact: armour.ArmourWorn, ledger: Ledger) -> None:
    ledger.note_gear(fact.piece.id, fact.who, "put on", fact.piece.hits)


@record.register
def _(fact: armour.ArmourHit, ledger: Ledger) -> None:
    change = "stopped a hit" if fact.cause == "stopped" else "was struck through"
    ledger.note_gear(fact.piece, fact.who, change, fact.hits_left)


@record.register
def _(fact: armour.ArmourDestroyed, ledger: Ledger) -> None:
    ledger.note_gear(fact.piece, fact.who, "destroyed")


@record.register
def _(fact: armour.ArmourRepaired, ledger: Ledger) -> None:
    ledger.note_gear(fact.piece, fact.who, "repaired", fact.hits_left)


@record.register
def _(fact: armour.ArmourStacked, ledger: Ledger) -> None:
    ledger.note_gear(fact.piece, fact.who, "stacked", fact.hits_left)


@record.register
def _(fact: armour.ArmourGiven, ledger: Ledger) -> None:
    ledger.note_gear(fact.piece, fact.to, "changed hands")


@record.register
def _(fact: armour.ArmourDropped, ledger: Ledger) -> None:
    ledger.note_gear(fact.piece, fact.who, "dropped")


@milestone.register
def _(fact: healing.DrawbackChanged) -> Milestone:
    if fact.prosthetic:
        return Milestone(fact.who, "prosthetic", fact.part, "a prosthetic", fact.drawback)
    return Milestone(fact.who, "drawback", fact.part, "a new drawback", fact.drawback)


@milestone.register
def _(fact: instinct.InstinctSpent | instinct.InstinctRestored) -> Milestone:
    what = "spent" if isinstance(fact, instinct.InstinctSpent) else "restored"
    return Milestone(fact.who, "reprieve", "Death Instinct", what)
