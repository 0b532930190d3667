"""The campaign as the prompt sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scarbook.app import Refusal
from scarbook.app.reading.watching import Watcher

if TYPE_CHECKING:
    from scarbook.app import CombatantView, Status
    from scarbook.cli.running.shell import Shell


class CampaignView:
    """Loads those in play again only when the log's head has moved, by anyone's hand."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self._watcher: Watcher | None = None
        self._head: str | None = None
        self._status: Status | None = None

    @property
    def status(self) -> Status:
        """Those in play just now. It is the same object for as long as nothing happens."""
        campaign = self.shell.campaign
        if self._watcher is None or self._watcher.storage is not campaign.sitting.storage:
            self._watcher = Watcher(campaign.sitting.storage)
        if self._status is None or self._watcher.head() != self._head:
            self._status, self._head = self.shell.read(lambda now: (now.glance(), now.head))
        return self._status

    @property
    def head(self) -> str:
        return Watcher(self.shell.campaign.sitting.storage).head()

    def everyone(self) -> list[CombatantView]:
        """Templates, the dead and the retired too. The dead pile up, so this is never kept."""
        status = self.shell.campaign.status(all=True)
        return [*status.templates, *status.combatants]

    def find(self, typed: str) -> CombatantView | None:
        """Whom a name means, as a ruling would take it, if anyone."""
        try:
            return self.shell.read(lambda reader: reader.glance(typed)).combatants[0]
        except Refusal:
            return None
