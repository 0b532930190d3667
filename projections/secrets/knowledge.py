"""What players know: the one definition, which the screen applies to every output."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from scarbook.domain.decider.events import Event
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.history.revisions import Revision
from scarbook.domain.shared.combatants import AllegianceChanged, CombatantAdded
from scarbook.domain.shared.house_rules import PC_NUMBERS
from scarbook.projections.secrets.past import Past
from scarbook.projections.secrets.secret_names import SecretName, SecretNames
from scarbook.projections.secrets.struck_names import StruckName, struck_names
from scarbook.projections.sql.sightings import FightSighting, Seen, Sighting, observe
from scarbook.projections.sql.state import PRESENT


class Knowledge:
    """What the rulings that stand have shown, at any position. `present` is the state now.

    With a `character`, it is what their player knows. Without, it is what all players share.
    """

    def __init__(self, past: Past, present: World, character: str | None = None) -> None:
        self.past, self.present, self.character = past, present, character
        self._secret_names: dict[int, SecretNames] = {}
        self._opposed: dict[str, int | None] = {}

    def sighting(self, who: str) -> Sighting:
        """It has no looks if they are off stage."""
        return self.present.find(Sighting, who) or Sighting(id=who, looks=())

    def fight(self, id: str) -> FightSighting | None:
        return self.present.find(FightSighting, id)

    def seen(self, who: str, position: int) -> Seen | None:
        return self.sighting(who).known(position)

    def sees_numbers(self, who: str, seen: Seen) -> bool:
        """The rule in force covers the past too, since old dice would tell present numbers."""
        return seen.pc and (who == self.character or PC_NUMBERS.value(self.present) == "shared")

    def last_seen(self, who: str, position: int) -> int | None:
        return self.sighting(who).last_seen(position)

    def sees_fight(self, id: str, position: int) -> bool:
        fight = self.fight(id)
        since = filter(None, (fight.felt, self._opposed_at(fight)) if fight else ())
        return any(each <= position for each in since)

    def title(self, id: str, name: str | None) -> str | None:
        """A fight's name as they read it. They know none until they have seen two sides."""
        fight = self.fight(id)
        if not name or not fight or not self._opposed_at(fight):
            return None
        return self.masked(name, fight.ruling)

    def open_fights(self, position: int) -> Sequence[str]:
        """The secret ones too."""
        return self.past.world(position).table.open_fights

    def _opposed_at(self, fight: FightSighting) -> int | None:
        """With hindsight, since an ambusher may have been revealed."""

        def sides(position: int) -> set[int]:
            there = {each.who: each.side for each in fight.arrivals if each.position <= position}
            return {side for who, side in there.items() if self.seen(who, position)}

        if fight.id not in self._opposed:
            positions = dict.fromkeys(each.position for each in fight.arrivals)
            earlier = (each for each in positions if len(sides(each)) > 1)
            self._opposed[fight.id] = next(earlier, fight.opposed)
        return self._opposed[fight.id]

    def prepared_unseen(self, facts: Sequence[Event], position: int) -> set[str]:
        """Those whom a ruling makes, edits or outfits out of sight. No `reveal` shows that."""
        new = {fact.who for fact in facts if isinstance(fact, CombatantAdded)}
        preparing = (f.mentions() for f in facts if f.prepares or isinstance(f, AllegianceChanged))
        return {
            who
            for people in preparing
            for who in people
            # A gift is where two meet, so it doesn't matter how they stood before.
            if not self.sighting(who).in_sight(position)
            or not (who in new or len(people) > 1 or self.sighting(who).in_sight(position - 1))
        }

    def of(self, revision: Revision) -> "Knowledge":
        """That by which a revision is screened, whether or not it stands."""
        place = self.past.timeline.at(revision.header.position)
        stands = place and place.revision == revision.id
        return self if stands else _Superseded(self, self.when_made(revision))

    def when_made(self, revision: Revision) -> "Knowledge":
        """As it was just after a revision, on that revision's own past."""
        position, path = self.past.divergence(revision.id)
        then = self.past.world(position)
        for each in map(self.past.log.revision, path):
            each.evolve(then)
            observe(then, each)
            then.changed.clear()
        return Knowledge(self.past, then, self.character)

    def masked(self, text: str, written: int | None = None) -> str:
        return self.secret_names(written).masked(text)

    def secret_names(self, written: int | None = None) -> SecretNames:
        """Those to mask in a text. `written` is the ruling that wrote it, if that is known."""
        struck = [each.name for each in self._struck if (written or 0) <= each.last_ruling]
        if len(struck) not in self._secret_names:
            names = [*(SecretName(each, None) for each in struck), *self._secrets]
            self._secret_names[len(struck)] = SecretNames(names, self.past.state().known_names)
        return self._secret_names[len(struck)]

    @cached_property
    def _struck(self) -> list[StruckName]:
        return list(struck_names(self.past, self.past.history.branch, self.present))

    @cached_property
    def _secrets(self) -> list[SecretName]:
        people = self.past.state().secrets()
        self.read_ahead(each.id for each in people)
        return [name for each in people for name in self._unknown_names(each)]

    def _unknown_names(self, who: Combatant) -> list[SecretName]:
        known = self.sighting(who.id).names
        stand_in = who.alias if not who.hidden or who.alias in known else None
        return [SecretName(e, stand_in) for e in (*who.former_names, who.name) if e not in known]

    def read_ahead(self, people: Iterable[str]) -> None:
        """One query for many who are about to be asked after."""
        self.present.find_all(Sighting, dict.fromkeys(people))


class _Superseded(Knowledge):
    """For a revision that no longer stands: only what was known then, and is still known now.

    So a correction can take something back, and never shows what its old version kept secret.
    """

    def __init__(self, now: Knowledge, then: Knowledge) -> None:
        super().__init__(then.past, then.present, now.character)
        self._now = now

    def seen(self, who: str, position: int) -> Seen | None:
        then, now = self.sighting(who), self._now.sighting(who)
        if not then.looks or not now.names:
            return None
        reveals = (e.but(since=PRESENT) for e in now.looks if e.revealed and e not in then.looks)
        seen = then.but(looks=(*then.looks, *reveals)).known(position)
        if seen and seen.name not in now.names:
            return Seen(now.names[0], True, seen.pc)
        return seen

    def sees_numbers(self, who: str, seen: Seen) -> bool:
        return self._now.sees_numbers(who, seen)

    def sees_fight(self, id: str, position: int) -> bool:
        return super().sees_fight(id, position) and self._now.sees_fight(id, PRESENT)

    def title(self, id: str, name: str | None) -> str | None:
        return super().title(id, name) and self._now.title(id, name)

    def open_fights(self, position: int) -> Sequence[str]:
        return self.present.table.open_fights

    def secret_names(self, written: int | None = None) -> SecretNames:
        return self._now.secret_names(written)
