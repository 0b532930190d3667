"""Scarbook's Python API. docs/api.md says what is public.

from scarbook.app import Campaign
from scarbook.app.chopwood import Attack, Duel

with Campaign.open("marsh.scarbook") as campaign:
    duel = Duel(first=Attack(who="mara", part="head"), second=Attack(who="jo", part="legs"))
    print(*campaign.rule(duel).lines, sep="\\n")
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scarbook.app.amendments import Amendment
    from scarbook.app.audit import AuditEntry
    from scarbook.app.branches import Branch
    from scarbook.app.campaign import Campaign
    from scarbook.app.differences import Difference
    from scarbook.app.reader import Reader
    from scarbook.app.transfer import ExportedLog
    from scarbook.app.undo import AnothersRuling, Step
    from scarbook.app.verification import Verdict
    from scarbook.app.views import InjuryView, Ruling, Status, as_json
    from scarbook.domain.errors import Refusal
    from scarbook.domain.model import Command
    from scarbook.projections.views import CombatantView, FightView
    from scarbook.store.database import Unconfirmed

__all__ = [
    "Amendment",
    "AnothersRuling",
    "AuditEntry",
    "Branch",
    "Campaign",
    "CombatantView",
    "Command",
    "Difference",
    "ExportedLog",
    "FightView",
    "InjuryView",
    "Reader",
    "Refusal",
    "Ruling",
    "Status",
    "Step",
    "Unconfirmed",
    "Verdict",
    "as_json",
]

# Each name is imported on first use, so that `scarbook --help` never waits for SQLAlchemy.
_HOMES = {
    "Amendment": "app.amendments",
    "AnothersRuling": "app.undo",
    "AuditEntry": "app.audit",
    "Branch": "app.branches",
    "Campaign": "app.campaign",
    "CombatantView": "projections.views",
    "Command": "domain.model",
    "Difference": "app.differences",
    "ExportedLog": "app.transfer",
    "FightView": "projections.views",
    "InjuryView": "app.views",
    "Reader": "app.reader",
    "Refusal": "domain.errors",
    "Ruling": "app.views",
    "Status": "app.views",
    "Step": "app.undo",
    "Unconfirmed": "store.database",
    "Verdict": "app.verification",
    "as_json": "app.views",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"scarbook.{_HOMES[name]}"), name)
