"""Trying things in private."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from typing import cast

from scarbook.app.history import branches
from scarbook.app.history.merging import IN_THE_PAST, Merging
from scarbook.app.history.previews import Amendment
from scarbook.app.request import Request, Work
from scarbook.app.requests.corrections import (
    Commit,
    Corrected,
    Correction,
    Mend,
    Previewed,
    Scripting,
)
from scarbook.app.sitting import Sitting
from scarbook.app.storage.open import Storage
from scarbook.app.storage.whatif_files import PrivateCopy, is_waiting
from scarbook.domain.errors import Refusal, Way
from scarbook.grammar.options import At
from scarbook.grammar.verbs import Section, verb

_ENDS = Way("To keep it", "keep"), Way("To drop it", "discard")


def open_whatif(real: Storage, gm: str, at: int | None) -> PrivateCopy:
    """At the present or just after a ruling, or else the one that was left open."""
    copy = PrivateCopy(real, gm)
    if at is not None:
        try:
            if copy.resumed:
                raise Refusal("A what-if was left open.", *_ENDS, code="exists")
            with copy.storage.writing() as work:
                names = (f"{IN_THE_PAST} {number}" for number in count(1))
                branches.create(work, gm, next(n for n in names if n not in work.history.heads), at)
        except BaseException:
            copy.close(discard=not copy.resumed)
            raise
    return copy


@contextmanager
def _whatif_of(sitting: Sitting) -> Iterator[PrivateCopy]:
    """The one that they are in, or else the one that they left open."""
    if sitting.whatif:
        yield sitting.whatif
    elif is_waiting(sitting.real, sitting.actor.name):
        with closing(PrivateCopy(sitting.real, sitting.actor.name)) as copy:
            yield copy
    else:
        raise Refusal("There is no what-if.", Way("To open one", "whatif"))


@verb("whatif", Section.HISTORY, "whatif --at 41")
class EnterWhatIf(Request[dict[str, bool]]):
    """Go on in a private copy, until `keep` or `discard`.

    No other GM, player or page sees it. In a terminal it needs `play`, or a script.
    """

    effect = "upkeep"
    is_real = True

    at: At = None

    def handle(self, work: Work) -> dict[str, bool]:
        if work.sitting.whatif:
            raise Refusal("You are in a what-if already.", *_ENDS)
        work.sitting.whatif = copy = open_whatif(work.storage, work.actor.name, self.at)
        return {"whatif": True, "resumed": copy.resumed}


@verb("discard", Section.HISTORY, "discard")
class DiscardWhatIf(Request[Corrected | dict[str, bool]]):
    """Drop the what-if, and leave no trace of it."""

    effect = "upkeep"
    is_real = True

    kept: Corrected | None = None

    def handle(self, work: Work) -> Corrected | dict[str, bool]:
        with _whatif_of(work.sitting) as copy:
            work.sitting.whatif = None
            copy.close(discard=True)
        return self.kept or {"whatif": False}


@verb("keep", Section.HISTORY, "keep")
class KeepWhatIf(Previewed[Corrected | dict[str, bool]]):
    """Merge the what-if into the campaign, with its branches and its orders, and leave it."""

    is_real = True

    mend: Mend = False

    def handle(self, work: Work) -> "_StoreWhatIf":
        return _StoreWhatIf(cast(Commit, _MergeWhatIf(mend=self.mend, yes=self.mend).handle(work)))


class _MergeWhatIf(Correction):
    def script(self, work: Work) -> Scripting:
        with _whatif_of(work.sitting) as copy:
            return Merging(copy.path, None, whatif=True)

    def is_plain(self, amendment: Amendment) -> bool:
        return not amendment.conflicts


class _StoreWhatIf(Request[Corrected | dict[str, bool]]):
    """The copy goes only once this has been stored."""

    effect = "change"
    is_real = True

    merge: Commit

    def handle(self, work: Work) -> DiscardWhatIf:
        return DiscardWhatIf(self.merge.handle(work))
