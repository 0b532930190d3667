"""Making a ruling: resolve the names, decide, then store the facts with their projections."""

from scarbook.app.games import BUILT_IN, find_game
from scarbook.app.reading.viewer import Viewer
from scarbook.app.reading.views import Ruling
from scarbook.app.rulings.dice_questions import Asker
from scarbook.app.storage.open import Storage
from scarbook.app.storage.state_cache import RecentStates
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.dice import Ask, RulingDice
from scarbook.domain.decider.draft import Draft, setting_of
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Command
from scarbook.domain.errors import Refusal
from scarbook.domain.history.revisions import RulingMade
from scarbook.domain.text.limits import clean_text
from scarbook.store.log.codec import encode_command

LONGEST_TYPED = 12_000


def make_ruling(
    storage: Storage,
    gm: str,
    command: Command,
    note: str | None,
    typed: str | None,
    ask: Ask | None,
) -> Ruling:
    """No lock is held while a person is asked: the ruling is abandoned and tried again."""
    note = None if note is None else clean_text(note)

    def attempt(answered: Ask | None) -> Ruling:
        with storage.writing() as work:
            return _store(work, storage.recent, gm, command, note, as_typed(typed), answered)

    return Asker(ask).run(attempt)


def resolve(work: Transaction, command: Command, finder: Finder) -> Command:
    """The command with ids for names, if it belongs to this campaign's game."""
    system, played = getattr(command, "topic", "").partition(".")[0], work.game.system
    if system in BUILT_IN and system != played:
        raise Refusal(
            f"That is a command of {find_game(system).title}, and this campaign plays "
            f"{find_game(played).title}. Use that game's own.",
            code="usage",
        )
    check_installed(work, command)
    return command.resolve(finder)


def check_installed(work: Transaction, *messages: object) -> None:
    for message in messages:
        if not work.log.codec.can_read(message):
            raise Refusal(
                f"{type(message).__name__} belongs to no installed game that this campaign plays, "
                "so it could never be read back. Use the game's commands as they are, with no "
                "topic or fields of your own.",
                code="usage",
            )


def as_typed(line: str | None) -> str | None:
    """A command line as it is kept: only for reading, so it may be cut short."""
    return line and line[:LONGEST_TYPED].encode(errors="replace").decode()


def _store(
    work: Transaction,
    recent: RecentStates,
    gm: str,
    command: Command,
    note: str | None,
    typed: str | None,
    ask: Ask | None,
) -> Ruling:
    history, (world, position) = work.history, recent.present(work)
    number, position = history.last_ruling + 1, position + 1
    command = resolve(work, command, work.finder(world=world))
    dice = RulingDice(history.seed, number, ask=ask)
    draft = Draft(world, number, dice)
    command.decide(draft)
    facts, setting = tuple(draft.facts), setting_of(world.table, draft.world.table)
    check_installed(work, *facts)
    header = RulingMade(
        gm=gm,
        number=number,
        parent=history.head.revision,
        position=position,
        made_at=work.time,
        command=encode_command(command),
        facts=len(facts),
        dice=dice.record,
        note=note,
        typed=typed,
    )
    revision = work.append_revision(header, facts, setting.session)
    work.project([revision], world)
    recent.keep(work, world, position)
    return Viewer(work.projections, world).ruling(revision, setting.fight)
