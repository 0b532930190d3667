"""The part of a campaign's story that is someone's own."""

from dataclasses import replace

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import Ruling
from scarbook.app.recaps.views import Chapter
from scarbook.domain.shared.sessions import NoteWritten
from scarbook.domain.text.english import listed
from scarbook.domain.text.words import keys_of


class Life:
    """`who` may be a group, such as the party."""

    def __init__(self, reader: Reader, who: str) -> None:
        (self._ids,) = reader.each_of([who])
        names = [each.name for each in reader.combatants(self._ids, at=None)]
        self._names = [f" {' '.join(keys_of(each))} " for each in names]
        self._fights: set[str | None] = set()
        self.title = f"The {'lives' if names[1:] else 'life'} of {listed(names)}"

    def among(self, rulings: list[Ruling]) -> list[Ruling]:
        """Those that name them, in a note too, and the whole of each fight that they were in."""
        own = {each.ruling for each in rulings if not self._ids.isdisjoint(each.names)}
        self._fights |= {each.fight_id for each in rulings if each.ruling in own and each.acts}
        own |= {each.ruling for each in rulings if self._is_named_in(each)}
        return [each for each in rulings if each.ruling in own or each.fight_id in self._fights]

    def _is_named_in(self, ruling: Ruling) -> bool:
        notes = (fact.text for fact in ruling.facts if isinstance(fact, NoteWritten))
        words = f" {' '.join(keys_of(' '.join([*notes, ruling.note or ''])))} "
        return any(name in words for name in self._names)

    def own_part(self, chapter: Chapter) -> Chapter:
        """With no one else in its lists."""
        tallies = (
            replace(each, entries=tuple(e for e in each.entries if e.id in self._ids))
            for each in chapter.tallies
        )
        return replace(
            chapter,
            tallies=tuple(each for each in tallies if each.entries),
            carried=tuple(each for each in chapter.carried if each.combatant.id in self._ids),
        )
