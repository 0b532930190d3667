"""Checking the log, copying it out, and making the projections again. It may be damaged."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Annotated

import typer

from scarbook.app.local.paths import ELSEWHERE
from scarbook.app.reading.views import NOT_IN_JSON
from scarbook.app.request import Request, Work
from scarbook.app.requests.exports import Export
from scarbook.app.storage.transaction import Progress
from scarbook.app.storage.transfer import export_log, salvage_log
from scarbook.app.storage.verify import Verdict, verify
from scarbook.domain.errors import Refusal
from scarbook.grammar.verbs import Section, verb
from scarbook.store.database import Database
from scarbook.store.errors import Harmed
from scarbook.store.locations import open_database
from scarbook.store.urls import path_of


@verb("verify", Section.HISTORY, "verify --head 3f9a1c07be52")
class Verify(Request[Verdict]):
    """Check every event, and the state against a fresh replay.

    It names the first bad event, and changes nothing.
    """

    effect = "upkeep"
    head: Annotated[
        str | None,
        typer.Option(
            metavar="HASH", help="Also check that this hash, from a recap, is in the log."
        ),
    ] = None

    def handle(self, work: Work) -> Verdict:
        return verify(work.storage, self.head, work.progress)

    def unopened(self, fault: Refusal, location: str | None) -> Verdict:
        if isinstance(fault, Harmed):
            return Verdict.failed(fault)
        raise fault


@verb("rebuild", Section.HISTORY, "rebuild")
class Rebuild(Request[dict[str, int]]):
    """Make the tables of state again, from the log alone."""

    effect = "upkeep"

    def handle(self, work: Work) -> dict[str, int]:
        return {"events": work.storage.rebuild(work.progress)}


@dataclass(frozen=True)
class SavedLog:
    events: int
    head: str
    damage: str | None
    lines: Iterable[str] = field(metadata=NOT_IN_JSON)
    """They are read from the campaign as they are used."""


@verb("export log", Section.HISTORY, "export log --out marsh.jsonl")
class ExportLog(Export[SavedLog]):
    """Write every event of every branch as JSON Lines.

    `import log` makes the same campaign from it. From a damaged campaign it writes the rulings
    that precede the damage, and without --salvage that counts as a failure.
    """

    effect = "upkeep"
    salvage: Annotated[
        bool, typer.Option("--salvage", help="From a damaged campaign, save what can be saved.")
    ] = False

    def handle(self, work: Work) -> SavedLog:
        try:
            log = export_log(work.storage, work.progress)
        except Harmed as fault:
            return self._salvaged(fault, work.storage.database, work.progress)
        return SavedLog(log.events, log.head, None, log)

    def unopened(self, fault: Refusal, location: str | None) -> SavedLog:
        if not (location and isinstance(fault, Harmed)):
            raise fault
        with closing(open_database(location)) as database:
            saved = self._salvaged(fault, database, None)
            return replace(saved, lines=list(saved.lines))

    def _salvaged(self, fault: Harmed, database: Database, progress: Progress | None) -> SavedLog:
        log = salvage_log(database, progress)
        if self.out and path_of(self.out).is_file():
            raise Refusal(
                f"{fault.reason} {self.out} may hold more than can now be saved, so it is left as "
                "it is.",
                ELSEWHERE,
            )
        return SavedLog(log.events, log.head, fault.fault, log)
