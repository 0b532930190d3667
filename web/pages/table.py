"""What the table shows: who stands on which side, now or at a moment of a past fight."""

from dataclasses import dataclass

from scarbook.app import CombatantView, FightView, Reader, Status

LATEST = 8
"""How many rulings run alongside the cards."""
_CROWD = 12
"""In a larger fight, those who are out of it give up their cards and are only named."""
_ONLOOKERS = 24


@dataclass(frozen=True)
class Card:
    who: CombatantView
    fled: bool = False

    @property
    def out(self) -> bool:
        return self.fled or not self.who.alive


@dataclass(frozen=True)
class Board:
    status: Status
    fight: FightView | None
    sides: list[list[Card]]
    out: list[Card]
    """Those for whom a crowded table has no room."""


def present(reader: Reader) -> Board:
    """The open fight. Between fights, the party; with no party, those in play."""
    status = reader.status()
    if status.fight:
        return _fight(reader, status, status.fight, None)
    party = [each for each in status.combatants if each.pc] or status.combatants
    cards = [Card(each) for each in party[:_ONLOOKERS]]
    return Board(status, None, [cards] if cards else [], [])


def past(reader: Reader, fight: FightView, ruling: int) -> Board:
    """A fight just after one of its rulings."""
    return _fight(reader, reader.status(at=ruling), reader.fight(f"@{fight.id}", at=ruling), ruling)


def _fight(reader: Reader, status: Status, fight: FightView, at: int | None) -> Board:
    in_play = {each.id: each for each in status.combatants}

    def view(id: str) -> CombatantView:
        return in_play.get(id) or reader.status(f"@{id}", at=at).combatants[0]

    sides = [[Card(view(each.id), each.fled) for each in side.members] for side in fight.sides]
    out = []
    if sum(map(len, sides)) > _CROWD:
        out = [card for side in sides for card in side if card.out]
        sides = [[card for card in side if not card.out] for side in sides]
    return Board(status, fight, [side for side in sides if side], out)
