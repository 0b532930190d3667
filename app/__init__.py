"""Scarbook's Python API. docs/reference/api.md says what is public.

from scarbook.app import Campaign
from scarbook.app.chopwood import Attack, Duel

with Campaign.open("marsh.scarbook") as campaign:
    duel = Duel(first=Attack(who="mara", part="head"), second=Attack(who="jo", part="legs"))
    print(*campaign.rule(duel).lines, sep="\\n")
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scarbook.app.campaign import Campaign, WhatIf
    from scarbook.app.history.audit import AuditEntry
    from scarbook.app.history.branches import Branch
    from scarbook.app.history.differences import Difference
    from scarbook.app.history.previews import Amendment
    from scarbook.app.history.undo import AnothersRuling
    from scarbook.app.reading.changes import Change
    from scarbook.app.reading.reader import Reader
    from scarbook.app.reading.recent import Step
    from scarbook.app.reading.stats import Stats
    from scarbook.app.reading.views import InjuryView, Ruling, Status, as_json
    from scarbook.app.recaps.views import Recap
    from scarbook.app.storage.transfer import ExportedLog
    from scarbook.app.storage.verify import Verdict
    from scarbook.domain.decider.commands import Command
    from scarbook.domain.errors import Refusal
    from scarbook.games.manifest import GamePlugin
    from scarbook.projections.views.combatants import CombatantView, FightView
    from scarbook.projections.views.odds import Odds
    from scarbook.store.errors import Unconfirmed

    __version__: str

__all__ = [
    "Amendment",
    "AnothersRuling",
    "AuditEntry",
    "Branch",
    "Campaign",
    "Change",
    "CombatantView",
    "Command",
    "Difference",
    "ExportedLog",
    "FightView",
    "GamePlugin",
    "InjuryView",
    "Odds",
    "Reader",
    "Recap",
    "Refusal",
    "Ruling",
    "Stats",
    "Status",
    "Step",
    "Unconfirmed",
    "Verdict",
    "WhatIf",
    "as_json",
]

# Each name is imported on first use, so that `scarbook --help` never waits for SQLAlchemy.
_HOMES = {
    "Amendment": "app.history.previews",
    "AnothersRuling": "app.history.undo",
    "AuditEntry": "app.history.audit",
    "Branch": "app.history.branches",
    "Campaign": "app.campaign",
    "Change": "app.reading.changes",
    "CombatantView": "projections.views.combatants",
    "Command": "domain.decider.commands",
    "Difference": "app.history.differences",
    "ExportedLog": "app.storage.transfer",
    "FightView": "projections.views.combatants",
    "GamePlugin": "games.manifest",
    "InjuryView": "app.reading.views",
    "Odds": "projections.views.odds",
    "Reader": "app.reading.reader",
    "Recap": "app.recaps.views",
    "Refusal": "domain.errors",
    "Ruling": "app.reading.views",
    "Stats": "app.reading.stats",
    "Status": "app.reading.views",
    "Step": "app.reading.recent",
    "Unconfirmed": "store.errors",
    "Verdict": "app.storage.verify",
    "WhatIf": "app.campaign",
    "as_json": "app.reading.views",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version("scarbook")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"scarbook.{_HOMES[name]}"), name)
