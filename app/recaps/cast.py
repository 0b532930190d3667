"""The people in some rulings, and what a recap calls them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from scarbook.app.reading.ledger import UNSEEN
from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import Ruling
from scarbook.domain.decider.events import Remark
from scarbook.domain.shared.combatants import CombatantAdded, RetirementChanged
from scarbook.domain.shared.tags import TagEvent
from scarbook.domain.text.english import in_words, listed, plural, with_article
from scarbook.domain.text.matching import split_series
from scarbook.projections.secrets.screen import SOMEONE
from scarbook.projections.views.combatants import CombatantView

MOST_NAMED = 7
"""In one list. Any more are counted."""


class SessionCast:
    """The party, those who take part in some rulings, and `also` those who stand in its fights."""

    def __init__(self, reader: Reader, rulings: Sequence[Ruling], also: Iterable[str]) -> None:
        self.reader = reader
        facts = [fact for ruling in rulings for fact in ruling.facts]
        added = [fact for fact in facts if isinstance(fact, CombatantAdded)]
        self.new = {fact.who for fact in added}
        # Preparation and housekeeping give no one a part in the story.
        play = [f for f in facts if not (f.prepares or isinstance(f, Remark | RetirementChanged))]
        playing = {who for fact in play for who in fact.mentions()}
        self.people: dict[str, CombatantView] = {}
        """As the last ruling leaves them, or as the reader last saw them before it."""
        if rulings:
            end = rulings[-1].ruling
            prepared = self.new - playing - {fact.who for fact in added if fact.pc}
            named = {id for ruling in rulings for id in ruling.names}
            found = reader.combatants({*(named - prepared), *reader.party(end), *also}, at=end)
            self.people = {each.id: each for each in found if not each.template}
        self.party = {id for id, each in self.people.items() if each.party}
        # A tag on someone who is still off stage is preparation too.
        acts = (fact for fact in play if not isinstance(fact, TagEvent))
        met = {id for id, each in self.people.items() if each.met}
        self.taking_part = self.party | (playing & met) | {w for f in acts for w in f.mentions()}


class SceneCast:
    """Numbered foes are mooks, where a scene has several of a kind: they are counted, not named."""

    def __init__(self, session: SessionCast, present: Collection[str], position: int) -> None:
        """People go by the names that the reader had for them at `position`, its end."""
        self._session = session
        self._viewer = session.reader.viewer.at(position)
        numbered = ((id, split_series(self._viewer.who(id))) for id in present)
        kinds = {id: series[0] for id, series in numbered if series and id not in session.party}
        sizes = Counter(kinds.values())
        self._kinds = {id: kind for id, kind in kinds.items() if sizes[kind] > 1}

    def who(self, id: str) -> str:
        if id in self._kinds:
            return with_article(self._kinds[id])
        return UNSEEN if id == SOMEONE else self._viewer.who(id)

    def kind(self, id: str) -> str:
        """What mooks of a kind share. For anyone else it is their own."""
        return self._kinds.get(id, f"@{id}")

    def call(self, ids: Iterable[str]) -> str:
        ids = list(dict.fromkeys(ids))
        named = sorted((id for id in ids if id not in self._kinds), key=lambda e: not self.party(e))
        kinds = Counter(self._kinds[id] for id in ids if id in self._kinds)
        said = [(self.who(id), 1) for id in named] + [
            (with_article(kind) if count == 1 else f"{in_words(count)} {plural(kind)}", count)
            for kind, count in kinds.items()
        ]
        if len(said) > MOST_NAMED:
            rest = sum(count for _, count in said[MOST_NAMED - 2 :])
            said[MOST_NAMED - 2 :] = [(f"{in_words(rest)} others", rest)]
        return listed(text for text, _ in said)

    def they(self, ids: Iterable[str], one: str, several: str) -> str:
        ids = list(dict.fromkeys(ids))
        return f"{self.call(ids)} {one if len(ids) == 1 else several}"

    def side_of(self, who: str, one: str, several: str) -> str:
        if who in self._kinds:
            return f"the {plural(self._kinds[who])} {several}"
        return f"{self.who(who)}'s side {one}"

    def fight(self, id: str) -> str:
        return self._viewer.fight(id)

    def day(self, day: int) -> str:
        return self._viewer.day(day)

    def party(self, who: str) -> bool:
        return who in self._session.party

    def mook(self, who: str) -> bool:
        return who in self._kinds

    def new(self, who: str) -> bool:
        return who in self._session.new

    def appears(self, who: str) -> bool:
        return who in self._session.taking_part

    def after(self, who: str, ruling: int) -> CombatantView:
        return self._session.reader.combatants([who], at=ruling)[0]
