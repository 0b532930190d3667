"""The people in some rulings, as a recap's reader may know them."""

from collections.abc import Sequence

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.screen import UNKNOWN_NAME
from scarbook.app.reading.views import Ruling
from scarbook.domain.shared.combatants import CombatantAdded
from scarbook.domain.shared.fight_facts import FightJoined
from scarbook.projections.views.combatants import CombatantView, FightView


class SessionCast:
    """Answers what a chronicler asks about people."""

    def __init__(
        self, reader: Reader, rulings: Sequence[Ruling], unfinished: Sequence[FightView]
    ) -> None:
        self._reader = reader
        self.names = {id: name for ruling in rulings for id, name in ruling.names.items()}
        facts = [fact for ruling in rulings for fact in ruling.facts]
        self._new = {fact.who for fact in facts if isinstance(fact, CombatantAdded)}
        self._fighters = {fact.who for fact in facts if isinstance(fact, FightJoined)}
        self.people: tuple[CombatantView, ...] = ()
        """As the last ruling leaves them: those named, the party, and those still fighting."""
        if rulings:
            end = rulings[-1].ruling
            members = (who for fight in unfinished for side in fight.sides for who in side.members)
            fighting = (who.id for who in members if not who.fate)
            self.people = reader.combatants({*self.names, *reader.party(end), *fighting}, at=end)
        self._party = {each.id for each in self.people if each.pc}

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
