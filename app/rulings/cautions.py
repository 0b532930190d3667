"""What a GM is told at once: how players will read a secret name, or that they miss a deed."""

from collections.abc import Iterator
from itertools import islice
from textwrap import shorten

from scarbook.app.reading.viewer import Viewer
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.dice import Roll
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.history.revisions import Revision
from scarbook.domain.shared.combatants import CombatantAdded, CombatantRenamed
from scarbook.domain.shared.fight_facts import FightEnded
from scarbook.domain.text.phrases import they
from scarbook.projections.field_roles import texts_in
from scarbook.projections.secrets.knowledge import Knowledge
from scarbook.projections.secrets.screen import PlayersScreen

_MOST_READINGS = 5
_LONGEST_READING = 200


class Caution(str):
    """A notice that is only about the latest ruling, and is stale after the next."""


def caution(work: Transaction, world: World, revision: Revision, reason: str | None = None) -> None:
    """`revision` has just been stored, and `reason` is that of its amendment."""
    knows = Knowledge(work, world)
    readings = islice(_readings(work, knows, revision, reason), _MOST_READINGS)
    for notice in (*readings, *_unseen_deeds(work, knows, world, revision)):
        work.log.database.notice(Caution(notice))


def _readings(
    work: Transaction, knows: Knowledge, revision: Revision, reason: str | None
) -> Iterator[str]:
    header = revision.header
    typed = set(_texts(header.command.fields))
    shared = (each for each in revision.facts if _for_players(each, knows.present))
    written = [text for fact in shared for text in texts_in(fact) if text in typed]
    notes = [each for each in (header.note, reason) if each and knows.masked(each) != each]
    if notes:
        viewer = Viewer(work.projections, knows.present, PlayersScreen.by(knows, revision))
        written += notes if viewer.shares_note(revision) else ()
    for text in dict.fromkeys(written):
        if (read := knows.masked(text, header.number)) != text:
            cut = shorten(read, _LONGEST_READING, placeholder=" …")
            yield f"That holds a secret name, so players will read: {cut}"


def _for_players(fact: Event, world: World) -> bool:
    """Whether they will read its text as it is masked now, if only once they meet someone."""
    if fact.gm_only or isinstance(fact, CombatantAdded | CombatantRenamed):
        return False
    owner = world.find(Combatant, vars(fact).get("who") or "")
    return not (owner and owner.hidden)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _unseen_deeds(
    work: Transaction, knows: Knowledge, world: World, revision: Revision
) -> Iterator[str]:
    """It is said when they first roll in a fight, and again when it ends."""
    if not (fight := revision.header.routing.fight):
        return

    def rolled_before(who: str) -> bool:
        places = work.timeline.places(who=who, fight=fight, until=revision.header.position - 1)
        return any(who in _rollers(work.log.revision(each.revision)) for each in places)

    ends = any(isinstance(fact, FightEnded) for fact in revision.facts)
    people = (each.who for each in world.members(fight)) if ends else _rollers(revision)
    hidden = (each for each in world.find_all(Combatant, people) if each.hidden)
    names = [each.name for each in hidden if ends or not rolled_before(each.id)]
    if names and knows.sees_fight(fight, revision.header.position):
        yield (
            f"{they(names, 'is', 'are')} hidden, so the players' log and recap leave out their "
            "part in this fight. `reveal` shows it, under their alias if they have one."
        )


def _rollers(revision: Revision) -> dict[str, None]:
    return dict.fromkeys(fact.who for fact in revision.facts if isinstance(fact, Roll) and fact.who)
