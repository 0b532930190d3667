"""What a fact enters in the ledger, and what it counts for in the statistics. People are ids."""

from typing import NamedTuple


class Wound(NamedTuple):
    """Opens an injury. Players read `severity` as it is, so it must hold no secret."""

    who: str
    part: str | None
    severity: str
    dealer: str | None = None
    drawback: str | None = None
    id: str | None = None
    """What later facts call it, if any do."""
    text: str | None = None
    """That of a lasting injury."""
    secret: bool = False


class Cure(NamedTuple):
    """Closes one injury, or with no `wound` all their wounds. `treatment` must hold no secret."""

    who: str
    treatment: str = "healed"
    scar: str | None = None
    wound: str | None = None


class Drawback(NamedTuple):
    """Changes what an open injury costs."""

    wound: str
    text: str
    treatment: str | None = None


class Dated(NamedTuple):
    """Gives an open injury the day on which it heals, or takes that away."""

    wound: str
    day: int | None


class GearNote(NamedTuple):
    """A line in the history of a piece, which `who` has afterwards."""

    gear: str
    who: str
    change: str
    hits_left: int | None = None


class Milestone(NamedTuple):
    """A line that stands in someone's ledger as it is."""

    who: str
    kind: str
    subject: str
    what: str
    remark: str | None = None


Entry = Wound | Cure | Drawback | Dated | GearNote | Milestone


class Credit(NamedTuple):
    """Who dealt a hit, who took it, and who stopped it."""

    dealt: str | None = None
    taken: str | None = None
    stopped: str | None = None
