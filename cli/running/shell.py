"""Running commands against one campaign: once, from a script, or at the prompt."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import typer

from scarbook import app
from scarbook.app import Command, Refusal
from scarbook.app.catalogue import catalogue_of
from scarbook.app.local.folder import built_in_game_at, find_campaign
from scarbook.app.local.paths import file_to_write
from scarbook.app.request import Request
from scarbook.app.requests.corrections import Unfinished
from scarbook.app.requests.exports import Export
from scarbook.app.requests.rulings import Rule
from scarbook.app.rulings.questions import Asker
from scarbook.cli.output.console import Console, OutputLost
from scarbook.cli.running.correcting import Dialogue
from scarbook.documents.exports import document_for
from scarbook.documents.files import write_whole
from scarbook.documents.text.results import findings
from scarbook.documents.text.upkeep import damage_found
from scarbook.domain.decider.dice import Ask
from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.text.lines import Line, Styled
from scarbook.grammar.calls import Call
from scarbook.grammar.catalogue import Catalogue
from scarbook.grammar.help import Help
from scarbook.grammar.verbs import WrongUsage

if TYPE_CHECKING:
    from scarbook.app import Amendment, Campaign, Reader
    from scarbook.app.storage.backup_keeper import BackupKeeper
    from scarbook.app.storage.transaction import Progress
    from scarbook.app.storage.whatif_files import PrivateCopy

T = TypeVar("T")
LOCAL_HOME = "scarbook.cli.commands"


@dataclass(frozen=True)
class Reply:
    """What a command shows: `data` under --json, and otherwise the lines that `text` makes."""

    data: object
    text: Callable[[], Iterable[Line]]
    status: int = 0
    done: str | None = None
    """What has changed, to be said if the rest can't be: "#41 was stored"."""


class Outcome(NamedTuple):
    """How a command ended: 0 done, 1 refused or a check failed, 2 wrong usage."""

    status: int
    error: str | None = None
    code: str = Refusal.code
    offer: str | None = None
    """A line for the prompt to put up for editing."""


class Parsed(NamedTuple):
    """A ruling that has been typed, and not made."""

    command: Command
    note: str | None
    typed: str
    fight: str | None


class Shell:
    def __init__(self, console: Console | None = None, *, backs_up: bool = False) -> None:
        self.console = console or Console()
        self.given = os.environ.get("SCARBOOK_CAMPAIGN") or None
        """The campaign that -c or the environment names."""
        self.json = False
        """Whether the command now running prints JSON."""
        self.ask: Ask | None = None
        """Asks for physical dice, if the GM is rolling their own."""
        self.show_settled: Callable[[Sequence[str]], object] | None = None
        self.show_notice: Callable[[Line], object] = lambda line: self.console.warn([line])
        self.aliases = False
        self.at_prompt = False
        self.review: Callable[[Amendment], Amendment] | None = None
        """Stands in for the terminal's questions about a correction, and gives the one to store."""
        self._backs_up = backs_up
        self._backups: BackupKeeper | None = None
        self._campaign: Campaign | None = None
        self._catalogue: Catalogue | None = None
        self._missing_game: Refusal | None = None

    @property
    def whatif(self) -> PrivateCopy | None:
        return self._campaign.sitting.whatif if self._campaign else None

    @property
    def named(self) -> str | None:
        """The campaign that was given, or that is open already, whatever the folder holds now."""
        if self.whatif:
            return str(self.whatif.path)
        return self.given or (self._campaign.location if self._campaign else None)

    @property
    def location(self) -> str:
        return self.named or find_campaign()

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            self._campaign = self._backed_up(self.open(self.location))
        return self._campaign

    @property
    def locations(self) -> list[str]:
        """Those that may be open: the campaign's, and in a what-if the real one's too."""
        found = [self._campaign.location] if self._campaign else []
        with suppress(Refusal):
            found.append(self.location)
        return found

    @property
    def has_whatif_waiting(self) -> bool:
        from scarbook.app.storage.whatif_files import is_waiting

        return is_waiting(self.campaign.sitting.real, self.campaign.gm)

    def check_is_local(self, command: str) -> None:
        """Refuse, unless whoever typed it is at this machine."""

    def open(self, location: str) -> Campaign:
        return app.Campaign.open(location, notify=self.notify)

    def read(self, question: Callable[[Reader], T], players: bool = False) -> T:
        return self.campaign.query(question, players=players)

    def notify(self, notice: str) -> None:
        self.show_notice(Styled(notice, "yellow"))

    def use(self, campaign: Campaign) -> None:
        """Make this the campaign that the following commands act on."""
        if self.whatif and campaign.location == str(self.whatif.path):
            campaign.close()  # A backup has been restored inside the what-if.
            return
        self.close()
        self._campaign, self._catalogue, self._missing_game = self._backed_up(campaign), None, None

    def _backed_up(self, campaign: Campaign) -> Campaign:
        if self._backs_up:
            campaign.sitting.is_local = True
            from scarbook.app.storage.backup_keeper import BackupKeeper

            self._backups = BackupKeeper(campaign.sitting.real)
        return campaign

    def start_backups(self) -> None:
        """They start by themselves with the first change. This is for before that."""
        if self._backups:
            self._backups.start()

    def finish_backups(self) -> None:
        backups, self._backups = self._backups, None
        if backups:
            with suppress(KeyboardInterrupt):  # The next change catches up.
                backups.close()

    def close(self) -> None:
        self.finish_backups()
        if self._campaign:
            self._campaign.close()

    @property
    def catalogue(self) -> Catalogue:
        if self._catalogue is None:
            try:
                peeked = None if self._campaign else built_in_game_at(self.location)
                system = peeked or self.campaign.system
            except (Refusal, OSError) as error:
                system = None  # A command that needs the campaign will say what is wrong.
                if isinstance(error, Refusal) and error.code == "missing_game":
                    self._missing_game = error
            self._catalogue = catalogue_of(system, local=LOCAL_HOME)
        return self._catalogue

    def execute(self, words: Sequence[str]) -> Outcome:
        """Run one command, given without `scarbook`. An error is returned, and not yet shown."""
        return self.attempt(lambda: self.perform(self.catalogue.parse(words), words))

    def parse_ruling(self, words: Sequence[str]) -> Parsed:
        """The ruling that some words would make, for a command that takes another."""
        call = self.catalogue.parse(words, aliases=self.aliases)
        if call.verb.local:
            self.check_is_local(call.verb.name)
        made = call.instruction(self)
        return Parsed(made.command, made.note, made.typed or "", made.fight)

    def perform(self, call: Call, words: Sequence[str]) -> int:
        """Carry out a command, and show the result."""
        outer_json, self.json = self.json, call.json or self.json
        try:
            reply = self.carry_out(call, words)
            if not isinstance(reply, Reply):
                return reply if isinstance(reply, int) else 0
            self.show(reply.data, reply.text(), done=reply.done)
            return reply.status
        finally:
            self.json = outer_json

    def carry_out(self, call: Call, words: Sequence[str]) -> object:
        """Gives a `Reply`, or an exit status from a command that does its own showing."""
        made = call.make(self) if isinstance(call.verb.make, type) else self.call(call)
        if isinstance(made, Instruction):
            made = Rule(made)
        if isinstance(made, Help):
            return Reply(made, lambda: made.lines)
        if isinstance(made, Instruction):
            made = Rule(made)
        return self.send(made) if isinstance(made, Request) else made

    def send(self, request: Request[Any]) -> object:
        """Run a request, show its result, and give the exit status."""
        if isinstance(request, Export):
            result = self._export(request)
        else:
            with self.console.progress() as progress:
                result = self.run(request, progress)
            stored = f"#{result.ruling}" if isinstance(result, app.Ruling) else "The change"
            done = None if request.effect in ("read", "upkeep") else f"{stored} was stored"
            self.show(result, findings(request, result), done=done)
        if damage := damage_found(request, result):
            self.console.warn([damage.text])
        return int(bool(damage and damage.fails))

    def run(self, request: Request[Any], progress: Progress | None) -> Any:
        try:
            campaign = self.campaign
        except Refusal as fault:
            return request.unopened(fault, next(iter(self.locations), None))
        asker = Asker(self.ask, self.show_settled)
        send = partial(
            asker.run, lambda answers: campaign.run(request, answers=answers, progress=progress)
        )
        return Dialogue(self.console, self.catalogue, self.json, send).result()

    def _export(self, request: Export[Any]) -> object:
        out = request.out
        path = None if out is None or out == "-" else file_to_write(out, self.locations)
        with self.console.progress("Exporting") as bar:
            # A bar would be drawn over the document's own lines.
            result = self.run(request, bar if path or not self.console.stdout.isatty() else None)
            document = document_for(request, result)
            size = path and write_whole(path, map(str.encode, document.chunks))
            if not path and self.json:
                self.say_json(document.data(text=document.text()))
            elif not path:
                self.console.pour(document.chunks)
        if path:
            data = document.data(path=str(path), bytes=size) if self.json else None
            self.show(data, [f"Wrote {path}."], done=f"{path} was written")
        return result

    def call(self, call: Call) -> object:
        return call.make(self)

    def show(self, data: object, lines: Iterable[Line], *, done: str | None = None) -> None:
        """`data` under --json, or else `lines`. `done` is what has changed: "#41 was stored"."""
        try:
            if self.json:
                self.say_json(data)
            else:
                self.console.say(lines)
        except OutputLost as lost:
            lost.done = done
            raise

    def say_json(self, data: object) -> None:
        self.console.say([json.dumps(app.as_json(data))])

    def attempt(self, action: Callable[[], object]) -> Outcome:
        """Turn every way in which a command can fail into a message and an exit status."""
        try:
            status = action()
        except typer.Exit as done:
            return Outcome(done.exit_code)
        except WrongUsage as error:
            if self._missing_game:  # The words may be right for that game.
                return Outcome(1, str(self._missing_game), self._missing_game.code)
            offer = error.line if isinstance(error, Unfinished) else None
            return Outcome(2, str(error), error.code, offer)
        except Refusal as refusal:
            return Outcome(1, str(refusal), refusal.code)
        except (KeyboardInterrupt, typer.Abort):
            return Outcome(130, "Stopped.", "stopped")
        except OSError as error:
            subject = f"{error.filename}: " if error.filename else ""
            return Outcome(
                1, f"{subject}{error.strerror or error}. Check that, and try again.", "unavailable"
            )
        return Outcome(status if isinstance(status, int) else 0)

    def report(self, outcome: Outcome) -> int:
        if outcome.error:
            self.console.warn([outcome.error])
        return outcome.status
