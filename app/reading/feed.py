"""The latest rulings, as a screen shows them."""

from itertools import islice

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import Ruling


class Feed:
    """The players' has none of the GM's preparation, and its rulings are cut to a glance."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def latest(self, count: int, fight: str | None = None) -> list[Ruling]:
        """Latest first. `fight` is an id."""
        reader = self._reader
        rulings = reader.rulings_at(reader.transaction.timeline.backwards(fight=fight))
        if reader.players:
            told = (e for e in rulings if not e.preparation and fight in (None, e.fight_id))
            rulings = map(reader.viewer.at_a_glance, told)
        return list(islice(rulings, count))
