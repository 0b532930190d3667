"""Players' requests, and a GM's answer to each."""

from dataclasses import replace
from typing import Annotated

import typer

from scarbook.app.catalogue import line_of
from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import Ruling
from scarbook.app.request import Reading, Request, Work
from scarbook.app.rulings.make import make_ruling
from scarbook.app.rulings.petitions import PetitionView, file, petitions, take
from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.shared.petitions import Petition
from scarbook.grammar.verbs import Section, verb

Waiting = dict[str, list[PetitionView]]
Which = Annotated[str | None, typer.Argument(metavar="ID", help="As `requests` gives it.")]


class AskFor(Request[Waiting]):
    """What a player's `Petition` comes to."""

    effect = "change"
    open_to = "player"

    petition: Petition

    def handle(self, work: Work) -> Waiting:
        file(work.reader(), self.petition)
        return {"requests": petitions(work.reader())}


@verb("requests", Section.FIGHTING, "requests")
class ListPetitions(Reading[Waiting]):
    """List what players have asked for, such as a goal or a challenge."""

    def read(self, reader: Reader) -> Waiting:
        return {"requests": petitions(reader)}


@verb("allow", Section.FIGHTING, "allow")
class Allow(Request[Ruling]):
    """Make the ruling that a player has asked for. If several wait, give its ID."""

    effect = "change"

    id: Which = None

    def handle(self, work: Work) -> Ruling:
        reader = work.reader()
        command = take(reader, self.id).command
        typed = line_of(reader.game, command, reader.world)
        instruction = Instruction.of(command.by_ids(), None, typed, None)
        made = make_ruling(work.transaction, work.actor, instruction, work.answers)
        return replace(made, whatif=work.imagined)


@verb("decline", Section.FIGHTING, "decline")
class Decline(Request[dict[str, PetitionView]]):
    """Turn a player's request down. A player may take back their own, or refuse a challenge."""

    effect = "change"
    open_to = "player"

    id: Which = None

    def handle(self, work: Work) -> dict[str, PetitionView]:
        return {"declined": take(work.reader(), self.id)}
