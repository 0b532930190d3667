"""Making a ruling: resolve the names, decide, then store the facts with their projections."""

from contextlib import suppress

from scarbook.app.actors import Actor
from scarbook.app.games import BUILT_IN, find_game
from scarbook.app.reading.screen import screen_for
from scarbook.app.reading.viewer import Viewer
from scarbook.app.reading.views import Ruling
from scarbook.app.rulings.dice_questions import Asker
from scarbook.app.storage.open import Storage
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.dice import Ask, RulingDice
from scarbook.domain.decider.draft import decide, evolve
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Command
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.history.revisions import RulingMade
from scarbook.domain.text.limits import clean_text
from scarbook.store.log.codec import encode_command

LONGEST_TYPED = 12_000


def make_ruling(
    storage: Storage,
    actor: Actor,
    command: Command,
    note: str | None,
    typed: str | None,
    ask: Ask | None,
) -> Ruling:
    """No lock is held while a person is asked: the ruling is abandoned and tried again."""
    actor.check_kind(command)
    note = None if note is None else clean_text(note)

    def attempt(answered: Ask | None) -> Ruling:
        with storage.writing() as work:
            return _store(work, actor, command, note, as_typed(typed), answered)

    return Asker(ask).run(attempt)


def resolve(work: Transaction, command: Command, finder: Finder) -> Command:
    """The command with ids for names, if it belongs to this campaign's game."""
    system, played = getattr(command, "topic", "").partition(".")[0], work.game.system
    if system in BUILT_IN and system != played:
        home = f"scarbook.app.{played}" if played in BUILT_IN else "its own package"
        raise Refusal(
            f"That is a command of {find_game(system).title}, and this campaign plays "
            f"{find_game(played).title}. Use those in {home}.",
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
    actor: Actor,
    command: Command,
    note: str | None,
    typed: str | None,
    ask: Ask | None,
) -> Ruling:
    history, world, last = work.history, work.world(), work.timeline.last()
    number = history.last_ruling + 1
    seen = screen_for(world, work.state(), players=actor.is_player).finder(work.finder(world=world))
    actor.check_is_own(command, seen)
    command = resolve(work, command, seen)
    dice = RulingDice(history.seed, number, ask=ask)
    try:
        facts = decide(world, command, number, dice)
    except Refusal:
        if actor.is_player:
            raise _as_players_see_it(seen.world, command, number) from None
        raise
    check_installed(work, *facts)
    setting = evolve(world.fork(), facts)
    header = RulingMade(
        gm=actor.name,
        number=number,
        parent=history.head.revision,
        position=last.position + 1 if last else 1,
        made_at=work.time,
        command=encode_command(command),
        facts=len(facts),
        dice=dice.record,
        note=note,
        typed=typed,
    )
    revision = work.append_revision(header, facts, setting.session)
    work.project([revision], world)
    screen = screen_for(world, work.state(), players=actor.is_player)
    return Viewer(work.projections, world, screen).ruling(revision, setting.fight)


def _as_players_see_it(seen: World, command: Command, number: int) -> Refusal:
    """The rules' refusal may hold a secret. One that they give on what players see can't."""
    try:
        with suppress(TypeError):  # They needed a hidden number.
            decide(seen, command, number, RulingDice(0, number))
    except Refusal as refusal:
        return refusal
    return Refusal("That can't be done just now. Ask your GM.")
