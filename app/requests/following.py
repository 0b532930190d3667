"""Following a campaign from a program."""

from scarbook.app.reading.changes import Change, wait_for_changes
from scarbook.app.request import Request, Work


class Changes(Request[list[Change]]):
    effect = "upkeep"
    open_to = "player"

    after: int
    timeout: float

    def handle(self, work: Work) -> list[Change]:
        players = work.actor.is_player
        return wait_for_changes(work.storage, self.after, self.timeout, players=players)
