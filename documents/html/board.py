"""What the table shows: who stands on which side, now or at a moment of a past fight."""

from dataclasses import dataclass

from scarbook.app import CombatantView, FightView, Reader, Ruling, Status
from scarbook.app.reading import recent

LATEST = 8
"""How many rulings run alongside the cards."""
_CROWD = 12
"""In a larger fight the cards are small, and foes who are out of it are only named."""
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

    @property
    def crowded(self) -> bool:
        return sum(map(len, self.sides)) > _CROWD


def latest(reader: Reader, fight: str | None) -> list[Ruling]:
    rulings = recent.latest(reader, LATEST, fight)
    return rulings if reader.players else at_a_glance(reader, rulings)


def at_a_glance(reader: Reader, rulings: list[Ruling]) -> list[Ruling]:
    return list(map(reader.viewer.at_a_glance, rulings))


def just_decided(reader: Reader) -> FightView | None:
    """A fight that ends with a verdict stays on the table until the next ruling."""
    for last in recent.latest(reader, 1):
        if last.acts and not reader.open_fights(last.ruling):
            fight = reader.fight(f"@{last.fight_id}")
            return fight if fight.winner is not None or "outcome" in last.headlines else None
    return None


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
    return _fight(reader, reader.status(at=ruling), reader.replayed(fight, ruling), ruling)


def _fight(reader: Reader, status: Status, fight: FightView, at: int | None) -> Board:
    in_play = {each.id: each for each in status.combatants}

    def view(id: str) -> CombatantView:
        return (not at and in_play.get(id)) or reader.combatants([id], at=at)[0]

    members = [each for side in fight.sides for each in side.members]
    out = {}
    if len(members) > _CROWD:
        party = {each.id for each in reader.party_ever()}
        out = {each.id: each for each in members if each.fate and each.id not in party}
    sides = [
        [Card(view(each.id), each.fate) for each in side.members if each.id not in out]
        for side in fight.sides
    ]
    sides.sort(key=lambda side: not any(card.who.pc for card in side))
    named = [(each.name, each.fate or "") for each in out.values()]
    return Board(status, fight, [side for side in sides if side], named)
