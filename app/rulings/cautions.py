"""What a GM is told at once: that players will read half a secret, or miss part of a fight."""

from collections.abc import Iterable, Iterator

from scarbook.app.reading.screen import PlayersScreen
from scarbook.app.reading.viewer import Viewer
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.dice import Roll
from scarbook.domain.decider.messages import Event
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.history.revisions import Revision
from scarbook.domain.shared.details import DetailSet
from scarbook.domain.shared.fight_facts import FightEnded, FightStarted
from scarbook.domain.shared.sessions import NoteWritten, SessionStarted
from scarbook.domain.shared.tags import Tagged
from scarbook.domain.text.english import quoted
from scarbook.projections.words.phrases import they


def caution(work: Transaction, world: World, revision: Revision, reason: str | None = None) -> None:
    """`revision` has just been stored, and `reason` is that of its amendment."""
    screen = PlayersScreen(world, work.state())
    words = [text for fact in revision.facts if (text := _words(fact)) and screen.show(fact)]
    notes = list(filter(None, (revision.header.note, reason)))
    if notes and Viewer(work.projections, world, screen).shares_note(revision):
        words += notes
    for notice in (*_half_secrets(screen, words), *_unseen_deeds(work, screen, world, revision)):
        work.log.database.notice(notice)


def _words(fact: Event) -> str | None:
    match fact:
        case NoteWritten():
            return fact.text
        case FightStarted():
            return fact.name
        case SessionStarted():
            return fact.title
        case Tagged():
            return fact.tag.text
        case DetailSet():
            return fact.detail.text
    return None


def _half_secrets(screen: PlayersScreen, texts: Iterable[str]) -> Iterator[str]:
    for word, name in dict.fromkeys(
        found for text in texts if (found := screen.secret_names.given_away(text))
    ):
        yield (
            f"Players will read {quoted(word)}, which is part of the secret name {name}. "
            "Only a whole name is masked: undo this, and write it in full or in a secret note."
        )


def _unseen_deeds(
    work: Transaction, screen: PlayersScreen, world: World, revision: Revision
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
    if names and screen.sees_fight(fight):
        yield (
            f"{they(names, 'is', 'are')} hidden, so the players' log and recap leave out their "
            "part in this fight. `reveal` shows it, or `edit --no-hidden --alias NAME` under "
            "another name."
        )


def _rollers(revision: Revision) -> dict[str, None]:
    return dict.fromkeys(fact.who for fact in revision.facts if isinstance(fact, Roll) and fact.who)
