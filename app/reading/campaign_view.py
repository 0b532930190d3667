"""The campaign as completion sees it, and the choices that it gives."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from scarbook.app.reading.reader import Reader
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.state import Combatant
from scarbook.domain.errors import Refusal
from scarbook.grammar.catalogue import Catalogue
from scarbook.grammar.completion import Completion, choices_of
from scarbook.grammar.offers import Choice
from scarbook.grammar.params import Fields, Param
from scarbook.grammar.words import half_typed, join_words


class CampaignView:
    """A `Sight`, through one reader's screen."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    @cached_property
    def finder(self) -> Finder:
        return self._reader.viewer.screen.finder(self._reader.finder)

    def in_play(self) -> Iterable[str]:
        status = self._reader.glance()
        sides = status.fight.sides if status.fight else ()
        fighting = {each.id for side in sides for each in side.members}
        return [who.name for who in sorted(status.combatants, key=lambda e: e.id not in fighting)]

    def described(self, who: Combatant) -> dict[str, str]:
        [view] = self._reader.glance(f"@{who.id}").combatants
        tags = {tag.text: tag.description for tag in view.tags}
        return tags | {piece.name: piece.description for piece in view.armour}

    def branches(self) -> Iterable[str]:
        return () if self._reader.players else self._reader.transaction.history.heads

    def rulings(self) -> Iterable[Choice]:
        latest = list(self._reader.log(last=20))
        return [Choice(str(each.ruling), each.typed or "") for each in reversed(latest)]


def suggestions(catalogue: Catalogue, reader: Reader, line: str) -> tuple[str, list[Choice]]:
    """The line without the word that has been begun, and what that may become, as it is typed."""
    words, begun, length = half_typed(line)
    found = Completion(catalogue, CampaignView(reader)).choices(words, begun)
    return line[: len(line) - length], [Choice(join_words([word]), *rest) for word, *rest in found]


def choices(reader: Reader, param: Param, fields: Fields) -> list[Choice]:
    """What a field may hold, given the others so far. It is nothing, if they name no one."""
    with suppress(Refusal):
        return choices_of(CampaignView(reader), param, fields)
    return []
