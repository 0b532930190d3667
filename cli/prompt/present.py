"""The campaign as the prompt sees it."""

from collections.abc import Sequence

from scarbook.app import CombatantView, Reader, Refusal, Status
from scarbook.app.reading.campaign_view import CampaignView
from scarbook.app.reading.watching import Watcher
from scarbook.cli.running.shell import Shell
from scarbook.grammar.completion import Completion
from scarbook.grammar.offers import Choice


class Present:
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
            self._status, self._head = campaign.query(lambda now: (now.glance(), now.head))
        return self._status

    @property
    def head(self) -> str:
        return Watcher(self.shell.campaign.sitting.storage).head()

    def find(self, typed: str) -> CombatantView | None:
        """Whom a name means, as a ruling would take it, if anyone."""
        try:
            return self.shell.campaign.query(lambda reader: reader.glance(typed)).combatants[0]
        except Refusal:
            return None

    def choices(self, words: Sequence[str], begun: str, *, files: bool) -> list[Choice]:
        """What may come next. With the campaign out of reach, it is no one's name."""

        def seen_by(reader: Reader | None) -> list[Choice]:
            sight = CampaignView(reader) if reader else None
            return Completion(self.shell.catalogue, sight, files).choices(words, begun)

        try:
            return self.shell.campaign.query(seen_by) if words else seen_by(None)
        except (Refusal, OSError):
            return seen_by(None)
