"""Details: lasting text about someone, such as their class, their loot or a special rule."""

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Who
from scarbook.domain.decider.state import Combatant, Detail
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Blank, Needless, Refusal, Way
from scarbook.domain.text.english import listed, quoted
from scarbook.domain.text.limits import Name, Text
from scarbook.domain.text.matching import key_of

MOST_DETAILS = 50


class DetailEvent(Event):
    prepares = True
    who: Who
    detail: Detail

    @property
    def gm_only(self) -> bool:
        return self.detail.gm_only


class DetailSet(DetailEvent):
    """Someone has a detail. It replaces one with the same key."""

    topic = "roster.detail_set"

    def evolve(self, world: World) -> None:
        details = (*world.get(Combatant, self.who).details, self.detail)
        by_key = {key_of(each.key): each for each in details}
        world.change(Combatant, self.who, details=tuple(by_key.values()))


class DetailCleared(DetailEvent):
    """Someone no longer has a detail."""

    topic = "roster.detail_cleared"

    def evolve(self, world: World) -> None:
        details, key = world.get(Combatant, self.who).details, key_of(self.detail.key)
        world.change(Combatant, self.who, details=tuple(d for d in details if key_of(d.key) != key))


class SetDetail(Command):
    """Write down a detail, or with no `text` clear it. Players see it only if it is `shown`."""

    topic = "roster.set_detail"
    for_each = "who"
    sets = ("who", "key")
    who: Who
    key: Name
    text: Text | None = None
    shown: bool = False

    def decide(self, draft: Draft) -> None:
        owner = draft.world.get(Combatant, self.who)
        had = _under(owner, self.key)
        if self.text is None:
            if not had:
                keys = listed(each.key for each in owner.details) or "none"
                raise Needless(
                    f"{owner.name} has no detail {quoted(self.key)}.", advice=f"They have {keys}."
                )
            draft.emit(DetailCleared(who=self.who, detail=had))
            return
        if not had and len(owner.details) >= MOST_DETAILS:
            raise Refusal(
                f"{owner.name} has {MOST_DETAILS} details, the limit.",
                Way("To clear one", "detail", owner.name, Blank("KEY"), clear=True),
            )
        detail = Detail(key=had.key if had else self.key, text=self.text, shown=self.shown)
        draft.emit(DetailSet(who=self.who, detail=detail))


def copy_details(draft: Draft, model: str, who: str) -> None:
    """Give someone those of the model's details that they lack."""
    for detail in draft.world.get(Combatant, model).details:
        if not _under(draft.world.get(Combatant, who), detail.key):
            draft.emit(DetailSet(who=who, detail=detail))


def _under(owner: Combatant, key: str) -> Detail | None:
    return next((each for each in owner.details if key_of(each.key) == key_of(key)), None)
