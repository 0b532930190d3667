"""Making a ruling: resolve the names, decide, then store the facts with their projections."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from scarbook.app.actors import Actor
from scarbook.app.games import BUILT_IN, find_game
from scarbook.app.reading.viewer import Viewer
from scarbook.app.reading.views import Ruling
from scarbook.app.rulings.cautions import caution
from scarbook.app.rulings.dice_sheet import Throwing
from scarbook.app.rulings.given_dice import GivenDice
from scarbook.app.rulings.questions import Answers, DiceSheet, DieWanted, Show
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.decider.state import Routing
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.history.amendment import Retouch
from scarbook.domain.history.revisions import MAIN, RulingMade
from scarbook.domain.shared.groups import resolve_names
from scarbook.domain.shared.tactics import Ordered
from scarbook.projections.secrets.screen import screen_of
from scarbook.store.log.codec import encode_command


def routed(finder: Finder, routing: Routing, fight: str | None) -> Finder:
    """One that knows whose ruling it is, and its fight: that named, or that it was merged with."""
    if fight is not None or not (routing.carried and routing.fight):
        named = None if fight is None else finder.open_fight(str(fight)).id
        routing = Routing(gm=routing.gm, one_table=routing.one_table, named=named)
    return replace(finder, world=finder.world.fork(routing))


def resolve(work: Transaction, command: Command, finder: Finder) -> Command:
    """The command with ids for names, if it belongs to this campaign's game."""
    system, played = getattr(command, "topic", "").partition(".")[0], work.game.system
    if system in BUILT_IN and system != played:
        home = f"scarbook.app.{played}" if played in BUILT_IN else "its own package"
        home = "scarbook.app.files" if work.playing.text else home
        raise Refusal(
            f"That is a command of {find_game(system).title}, and this campaign plays "
            f"{work.playing.title}. Use those in {home}.",
            code="usage",
        )
    if isinstance(command, Retouch):
        raise Refusal(
            "That changes a past ruling, and makes none. Pass it to `amend`.", code="usage"
        )
    if isinstance(command, Ordered):
        raise Refusal("Orders are for the present. Give the attacks themselves.", code="usage")
    check_installed(work, command)
    return resolve_names(command, finder)


def check_installed(work: Transaction, *messages: object) -> None:
    for message in messages:
        if not work.log.codec.can_read(message):
            raise Refusal(
                f"{type(message).__name__} belongs to no installed game that this campaign plays, "
                "so it could never be read back. Use the game's commands as they are, with no "
                "topic or fields of your own.",
                code="usage",
            )


def make_ruling(
    work: Transaction,
    actor: Actor,
    instruction: Instruction,
    answers: Answers,
    check: Show | None = None,
) -> Ruling:
    """`check` is given its lines before it is stored, and may raise a question."""
    actor.check_kind(instruction.command)
    history, world, last = work.history, work.world(), work.timeline.last()
    their_screen = partial(
        screen_of, work, world, players=actor.is_player, character=actor.character
    )
    number, screen = history.last_ruling + 1, their_screen()
    finder = screen.finder(work.finder(world=world))
    seen = routed(finder, Routing(gm=actor.name), instruction.fight)
    command = resolve(work, actor.own(instruction.command, seen), seen)
    given = GivenDice.at_hand(work, world)
    throwing = Throwing(world.fork(seen.world.routing), command, number, given, answers)
    draft = Draft(throwing.world, number, dice := given.dice(number, throwing.ask))
    try:
        facts, routing = command.carry_out(draft)
    except DieWanted as question:
        question.so_far = Viewer(work.projections, draft.world, screen).settled(draft.facts)
        if not actor.is_player:
            question.rows, question.can_wait = throwing.rows(question.asked), True
        raise
    except Refusal:
        if actor.is_player:
            check_as_players_see_it(seen.world, command)
            raise Refusal("That can't be done just now. Ask your GM.") from None
        raise
    check_installed(work, *facts)
    if answers.hold:
        lines = Viewer(work.projections, draft.world, screen).lines(facts)
        raise DiceSheet(rows=throwing.rows(), so_far=lines, can_wait=True)
    if check:
        check(Viewer(work.projections, draft.world, screen).lines(facts))
    record, players_rolls = given.used_in(dice, facts)
    header = RulingMade(
        gm=actor.name,
        by_player=actor.is_player,
        number=number,
        parent=history.head.revision,
        position=last.position + 1 if last else 1,
        made_at=work.time,
        command=encode_command(command),
        facts=len(facts),
        routing=routing,
        dice=record,
        players_rolls=players_rolls,
        note=instruction.note,
        typed=instruction.typed,
    )
    revision = work.append_revision(header, facts, draft.world.table.session or world.table.session)
    work.project([revision], world)
    if not actor.is_player:
        caution(work, world, revision)
    made = Viewer(work.projections, world, their_screen()).ruling(revision, routing.fight)
    is_elsewhere = history.branch != MAIN and not actor.is_player
    return replace(made, branch=history.branch) if is_elsewhere else made


def check_as_players_see_it(seen: World, command: Command) -> None:
    """The rules' refusal may hold a secret. One that they give on what players see can't."""
    with suppress(TypeError):  # They needed a hidden number.
        command.carry_out(Draft.to_look_at(seen))
