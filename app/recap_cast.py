"""The people in some rulings, as a recap's reader may know them."""

from collections.abc import Sequence

from scarbook.app.reader import Reader
from scarbook.app.screen import UNKNOWN_NAME
from scarbook.app.views import Ruling
from scarbook.domain.fights import FightJoined
from scarbook.domain.roster import CombatantAdded
from scarbook.projections.views import CombatantView


class Cast:
    """Answers what a chronicler asks about people."""

    def __init__(self, reader: Reader, rulings: Sequence[Ruling], party: Sequence[str]) -> None:
        self._reader = reader
        self.names = {id: name for ruling in rulings for id, name in ruling.names.items()}
        facts = [fact for ruling in rulings for fact in ruling.facts]
        added = [fact for fact in facts if isinstance(fact, CombatantAdded)]
        self._new = {fact.who for fact in added}
        self._party = {*party, *(fact.who for fact in added if fact.pc)}
        self._fighters = {fact.who for fact in facts if isinstance(fact, FightJoined)}

    def who(self, id: str) -> str:
        return self.names.get(id, UNKNOWN_NAME)

    def fight(self, id: str) -> str:
        return self._reader.fight(f"@{id}").name

    def pc(self, who: str) -> bool:
        return who in self._party

    def new(self, who: str) -> bool:
        return who in self._new

    def fights(self, who: str) -> bool:
        return who in self._fighters

    def after(self, who: str, ruling: int) -> CombatantView:
        return self._reader.combatants([who], at=ruling)[0]
