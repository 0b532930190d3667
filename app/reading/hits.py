"""A ruling at a glance: who hit whom, and what it cost."""

from dataclasses import dataclass, field

from scarbook.app.reading.views import Ruling
from scarbook.domain.shared.combatants import Died
from scarbook.projections.words.tellings import tell


@dataclass
class Hit:
    who: str
    by: str | None
    people: set[str | None]
    """The ids of both."""
    costs: list[str] = field(default_factory=list)
    is_stopped: bool = False
    is_fatal: bool = False

    @property
    def cost(self) -> str:
        return ", ".join([*self.costs, *["dead"] * self.is_fatal]) or "no wound"

    def __str__(self) -> str:
        return f"{self.by} → " * bool(self.by) + f"{self.who}: {self.cost}"


def hits_in(ruling: Ruling) -> list[Hit]:
    """In the order in which they fell. A ruling in which no one is hit has none."""
    hits: list[Hit] = []
    latest: dict[str, Hit] = {}
    for fact in ruling.facts:
        telling = tell.of(type(fact))
        if (credit := telling.credit(fact)) and credit.taken:
            by = ruling.names.get(credit.dealt or "")
            hits.append(Hit(ruling.names[credit.taken], by, {credit.taken, credit.dealt}))
            latest[credit.taken] = hits[-1]
        if hit := latest.get(vars(fact).get("who") or ""):
            hit.costs += filter(None, [telling.cost(fact)])
            hit.is_stopped |= bool(credit and credit.stopped)
            hit.is_fatal |= isinstance(fact, Died)
    return hits
