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
    fate: str | None = None
    """Why they are out of the fight, if they are."""


@dataclass(frozen=True)
class Board:
    status: Status
    fight: FightView | None
    sides: list[list[Card]]
    out: list[tuple[str, str]]
    """The name and the fate of those for whom a crowded table has no room."""


def present(reader: Reader, fight: FightView | None) -> Board:
    """A fight, by default the GM's own. Between fights, the party; with none, those in play."""
    status = reader.glance()
    if fight or status.fight:
        return _fight(reader, status, fight or reader.fight(), None)
    party = [each for each in status.combatants if each.pc or each.ally] or status.combatants
    cards = [Card(each) for each in party[:_ONLOOKERS]]
    return Board(status, None, [cards] if cards else [], [])


def past(reader: Reader, fight: FightView, ruling: int) -> Board:
    """A fight just after one of its rulings."""
    return _fight(reader, reader.status(at=ruling), reader.fight(f"@{fight.id}", at=ruling), ruling)


def _fight(reader: Reader, status: Status, fight: FightView, at: int | None) -> Board:
    in_play = {each.id: each for each in status.combatants}

    def view(id: str) -> CombatantView:
        return in_play.get(id) or reader.status(f"@{id}", at=at).combatants[0]

    members = [each for side in fight.sides for each in side.members]
    crowded = len(members) > _CROWD
    sides = [
        [Card(view(each.id), each.fate) for each in side.members if not (crowded and each.fate)]
        for side in fight.sides
    ]
    out = [(each.name, each.fate) for each in members if crowded and each.fate]
    return Board(status, fight, [side for side in sides if side], out)
