"""Trying things in private."""

from itertools import count

from scarbook.app.history import branches
from scarbook.app.history.merging import IN_THE_PAST
from scarbook.app.storage.open import Storage
from scarbook.app.storage.whatif_files import PrivateCopy
from scarbook.domain.errors import Refusal, Way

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
