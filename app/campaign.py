"""A campaign: the one object through which everything is done."""

import getpass
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from secrets import randbits
from typing import Any, BinaryIO, Self, TypeVar, cast

from scarbook.app.actors import Actor
from scarbook.app.catalogue import catalogue_of
from scarbook.app.door import Door, Repeated
from scarbook.app.forecasts.views import Forecast, Sweep
from scarbook.app.game_files import game_called
from scarbook.app.games import InstalledGame
from scarbook.app.history.audit import AuditEntry
from scarbook.app.history.branches import Branch
from scarbook.app.history.differences import Difference
from scarbook.app.history.merging import Merging
from scarbook.app.history.previews import Amendment
from scarbook.app.history.scripts import Proposal
from scarbook.app.history.undo import last_of
from scarbook.app.reading.changes import Change, wait_for_changes
from scarbook.app.reading.encounters import EncounterView
from scarbook.app.reading.reader import Reader
from scarbook.app.reading.recent import Step
from scarbook.app.reading.records import Record
from scarbook.app.reading.scene import Seen
from scarbook.app.reading.search import MOST_FOUND
from scarbook.app.reading.stats import Stats
from scarbook.app.reading.views import Ruling, Status
from scarbook.app.recaps.fights import FightSummary
from scarbook.app.recaps.views import Recap
from scarbook.app.request import Query, Request
from scarbook.app.requests.branches import BeginBranch, Diff, ListBranches, Switch
from scarbook.app.requests.calls import request_of
from scarbook.app.requests.corrections import Commit, Propose, Scripting, script_of
from scarbook.app.requests.exports import TellRecap
from scarbook.app.requests.forecasts import AskForecast
from scarbook.app.requests.odds import AskOdds
from scarbook.app.requests.past import ListFights, Search, ShowAudit
from scarbook.app.requests.present import ShowStats, ShowStatus
from scarbook.app.requests.rulings import Rule
from scarbook.app.requests.undo import Redo, TakeBack
from scarbook.app.requests.upkeep import Rebuild, Verify
from scarbook.app.requests.whatifs import open_whatif
from scarbook.app.rulings.questions import Answers, Asker, Confirm, Question, Show
from scarbook.app.sitting import Sitting
from scarbook.app.storage import restore as restoring
from scarbook.app.storage import transfer
from scarbook.app.storage.open import Storage
from scarbook.app.storage.restore import Restoration
from scarbook.app.storage.transaction import Progress, now, to_the_second
from scarbook.app.storage.transfer import ExportedLog
from scarbook.app.storage.verify import Verdict
from scarbook.app.storage.whatif_files import PrivateCopy
from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Ask
from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.errors import Refusal
from scarbook.domain.history.revisions import FORMAT, CampaignCreated
from scarbook.domain.odds.bouts import Style
from scarbook.domain.text.limits import clean_name
from scarbook.grammar.catalogue import Catalogue
from scarbook.grammar.words import split_command, split_line
from scarbook.projections.views.odds import Odds
from scarbook.store.database import Notify
from scarbook.store.locations import Location, creating_database, open_database, place_for
from scarbook.store.log.application import EventLog
from scarbook.store.log.schema import create_log

R = TypeVar("R")


class Campaign:
    """An open campaign. Get one from `Campaign.open` or `Campaign.create`, and close it after.

    Any number of threads and programs may use one campaign at once. A method that raises
    `Refusal` has changed nothing, and one that returns has stored its change durably. The one
    exception is `Unconfirmed`: a server or a file that is lost in the middle of a commit.
    """

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.name = sitting.real.created.name
        self.system = sitting.real.created.system
        self.location = sitting.real.database.label
        """Where it is, without any password."""

    @property
    def game(self) -> InstalledGame:
        return self.sitting.storage.game

    @property
    def gm(self) -> str:
        """Whose name its changes go under."""
        return self.sitting.actor.name

    @classmethod
    def open(
        cls, location: Location, *, gm: str | None = None, notify: Notify | None = None
    ) -> Self:
        """Open a file or a PostgreSQL URL. `gm` is by default SCARBOOK_GM, else the user's name.

        `notify` is given each notice, such as that the file was replaced. Without it they are
        logged as warnings.
        """
        gm = _gm_on_record(gm)
        database = open_database(location, notify)
        try:
            return cls(Sitting(Storage(database), Actor(gm)))
        except BaseException:
            database.close()
            raise

    @classmethod
    def create(
        cls,
        location: Location,
        name: str,
        *,
        system: str | Path = "chopwood",
        seed: int | None = None,
        gm: str | None = None,
        notify: Notify | None = None,
    ) -> Self:
        """Make a new campaign; it never overwrites. The same `seed` gives the same dice.

        `system` is a game's name, or the path of a game file.
        """
        if seed is not None and abs(seed) >= 2**63:
            raise Refusal("That seed is too large. Give one of at most 18 digits.")
        game = game_called(system)
        created = CampaignCreated(
            gm=_gm_on_record(gm),
            format=FORMAT,
            name=clean_name(name),
            system=game.name,
            rules=game.text,
            # JSON tools such as jq round any number of more than 53 bits.
            seed=randbits(53) if seed is None else seed,
        )
        location = place_for(location, created.name)
        with creating_database(location) as database, database.transaction(write=True):
            create_log(database)
            EventLog(database, game.codec).begin(created, to_the_second(now()))
            Storage(database).rebuild()
        return cls.open(location, gm=gm, notify=notify)

    @classmethod
    def import_log(
        cls,
        log: BinaryIO | ExportedLog,
        location: Location | Callable[[str], Location],
        *,
        gm: str | None = None,
        progress: Progress | None = None,
        encoding: str | None = None,
        notify: Notify | None = None,
    ) -> Self:
        """Make a new campaign from an exported log, with the same hashes; it never overwrites.

        `location` may be a function, which is given the campaign's name.
        """
        gm = _gm_on_record(gm)
        place = location if callable(location) else lambda _: location
        return cls.open(transfer.import_log(log, encoding, place, progress), gm=gm, notify=notify)

    @staticmethod
    def restore(
        backup: Location,
        location: Location | Callable[[str], Location],
        *,
        confirm: Callable[[Restoration], bool] | None = None,
        progress: Progress | None = None,
    ) -> Restoration:
        """Verify a backup, set the file at `location` aside, and put a copy of the backup there.

        Nothing is deleted. `confirm` is asked before a file is set aside, and may say no.
        """
        place = location if callable(location) else lambda _: location
        return restoring.restore(backup, place, confirm, progress)

    def acting_as(self, *, gm: str | None = None, player: str | None = None) -> Self:
        """The same campaign in another GM's hands, or in those of one character's player.

        A player sees only what players may, and can rule only what is open to them. Closing the
        result leaves this campaign open.
        """
        self.sitting.actor.check_is_gm()
        if (gm is None) == (player is None):
            raise Refusal("Say who is acting: either `gm` or `player`.", code="usage")
        if player is None:
            return type(self)(Sitting(self.sitting.real, Actor(clean_name(gm or "")), self.sitting))

        return self._behind_the_screen(
            lambda reader: Actor.playing(reader.finder.combatant(player))
        )

    def as_onlooker(self) -> Self:
        """The same campaign for one who reads what all the players may, and changes nothing."""
        self.sitting.actor.check_is_gm()
        return self._behind_the_screen(lambda _: Actor("An onlooker", is_onlooker=True))

    def _behind_the_screen(self, who: Callable[[Reader], Actor]) -> Self:
        def seated(reader: Reader) -> tuple[Actor, str]:
            actor = who(reader)
            return actor, Reader(reader.transaction, actor, players=True).name

        acting = self.acting_as(gm=self.gm)
        acting.sitting.actor, acting.name = acting.query(seated)
        return acting

    def close(self) -> None:
        self.sitting.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def request(self, line: str) -> Request[Any]:
        """The request that a typed line makes. Nothing is done until it is given to `run`."""
        made = self.catalogue().parse(split_command(line)).make()
        return request_of(made, player=self.sitting.actor.is_player)

    def catalogue(self, local: str = "") -> Catalogue:
        """Its verbs, for whoever is acting. `local` is the terminal's own package."""
        of = partial(catalogue_of, player=self.sitting.actor.is_player, local=local)
        return of(self.game).with_past(lambda ruling: of(self.sitting.storage.game_before(ruling)))

    def run(
        self,
        request: Request[R],
        *,
        answers: Answers | None = None,
        once: str | None = None,
        seen: Seen | None = None,
        progress: Progress | None = None,
    ) -> R | Question | Repeated:
        """Carry out any request. One that meets a `Question` is sent again, with `answers`.

        However often it comes with the same key in `once`, it is done once. It is refused as
        stale if what was `seen` of the things that it acts on is no longer so.
        """
        return Door(self.sitting, answers or Answers(), seen or Seen(), once, progress).run(request)

    def _do(
        self, request: Request[R], asker: Asker | None = None, progress: Progress | None = None
    ) -> R:
        """For a program, which answers for dice as it goes and can be asked nothing else."""
        result = (asker or Asker()).run(lambda a: self.run(request, answers=a, progress=progress))
        if isinstance(result, Confirm):
            raise result.refusal
        return cast(R, result)

    def query(self, question: Callable[[Reader], R], *, players: bool = False) -> R:
        """Unlike the body of a `with`, it can be asked again once damage has been put right."""
        return self._do(Query(question, players=players))

    def rule(
        self,
        command: Command,
        *,
        note: str | None = None,
        typed: str | None = None,
        fight: str | None = None,
        ask: Ask | None = None,
        show: Show | None = None,
    ) -> Ruling:
        """Make one ruling.

        `typed` is what the GM typed to make it, for the log. `ask` is called for each die or throw
        that the command lacks, just when it is needed. Without it, Scarbook rolls them.
        Before each question, `show` is given the lines that are settled so far.
        """
        return self._do(Rule(Instruction.of(command, note, typed, fight)), Asker(ask, show))

    @contextmanager
    def read(self, *, players: bool = False) -> Iterator[Reader]:
        """Read one consistent moment, as the GM or as the players. A player has no choice."""
        with self.sitting.storage.reading() as work:
            yield Reader(work, self.sitting.actor, players=players)

    def status(
        self,
        who: str | None = None,
        *,
        all: bool = False,
        at: int | None = None,
        session: int | None = None,
    ) -> Status:
        """Short for `Reader.status`."""
        return self._do(ShowStatus(who, all, at, session))

    def search(
        self,
        words: str,
        *,
        who: Sequence[str] = (),
        session: int | range | None = None,
        last: int = MOST_FOUND,
        players: bool = False,
    ) -> list[Ruling]:
        """The rulings that have all the words and all of `who`, newest first."""
        return self._do(Search(words, _names(who), session, last, players=players))["rulings"]

    def fights(
        self, *, who: Sequence[str] = (), session: int | range | None = None, players: bool = False
    ) -> list[FightSummary]:
        """Those that had all of `who`, with when each was and how it came out."""
        return self._do(ListFights(_names(who), session, players=players))["fights"]

    def recap(
        self,
        session: int | range | None = None,
        *,
        all: bool = False,
        players: bool = False,
        secrets: bool = False,
        gm: str | None = None,
        short: bool = False,
        who: str | None = None,
    ) -> Recap:
        """The story of a game session, by default the latest, of several, of `all`, or of `who`.

        It is the players', unless it has `secrets`.
        With `gm`, it is that GM's rulings, and the whole of each fight that they ruled in.
        A `short` one has only what matters most, and fits one Discord message.
        """
        told = TellRecap(session, all, short, gm=gm, who=who, players=players, secrets=secrets)
        return self._do(told)

    def stats(
        self, who: str | None = None, *, session: int | None = None, players: bool = False
    ) -> list[Stats]:
        """Luck and hits: of one combatant, or of all who have rolled, hit or been hit."""
        return self._do(ShowStats(who, session, players=players))["combatants"]

    def records(
        self, who: str | None = None, *, session: int | None = None, players: bool = False
    ) -> list[Record]:
        """Most kills, the longest fight, and so on."""
        return self._do(ShowStats(who, session, records=True, players=players))["records"]

    def changes(self, *, after: int = 0, timeout: float = 0) -> list[Change]:
        """What has happened after a cursor, oldest first. It waits `timeout` seconds for any."""
        players = self.sitting.actor.is_player
        return wait_for_changes(
            self.sitting.storage, after, timeout, self.sitting.actor, players=players
        )

    def odds(self, command: Command, *, fight: str | None = None) -> Odds:
        """What would come of a ruling, with its typed dice fixed. It draws on the GM's secrets."""
        return self._do(AskOdds(Instruction.of(command, None, None, fight)))

    def prepared(self) -> list[EncounterView]:
        """The fights that have been prepared, and have yet to begin."""
        return self._do(ListFights(prepared=True))["prepared"]

    def forecast(
        self,
        fight: str = "",
        *,
        tactics: Style = "best",
        trials: int | None = None,
        seconds: float | None = None,
        cores: int | None = None,
        progress: Progress | None = None,
    ) -> Forecast | Sweep:
        """Play out what would follow `odds fight`: "Lair", or "party vs 4 bandit".

        With `seconds`, it gives what it has by then, and the same call carries on from there.
        """
        asked = AskForecast(split_line(fight), tactics, trials, seconds, cores)
        return self._do(asked, progress=progress)

    def undo(self, steps: int = 1, *, anyones: bool = False, head: str | None = None) -> list[Step]:
        """Take back rulings, or whole amendments, latest first.

        Another GM's raise `AnothersRuling` unless `anyones` is set. With `head`, a hash from that
        refusal or from a reader, the undo is refused if anything has happened since.
        """
        return self._do(TakeBack(steps, anyones, head))["undone"]

    def redo(self, steps: int = 1) -> list[Step]:
        """Put back what was undone, exactly as it was."""
        return self._do(Redo(steps))["redone"]

    def last_ruling(self) -> tuple[int, bool]:
        """This GM's last standing ruling, and whether `undo` reaches it. If not, `strike` does."""
        self.sitting.actor.check_is_gm()
        return self.query(lambda reader: last_of(reader.transaction, self.gm))

    def amend(
        self,
        ruling: int,
        command: Command,
        *,
        note: str | None = None,
        typed: str | None = None,
        fight: str | None = None,
        mend: bool = False,
        keep_outcomes: bool = False,
        ask: Ask | None = None,
        progress: Progress | None = None,
    ) -> Amendment:
        """Preview putting another command in a past ruling's place.

        With `mend`, here and below, each conflict gets its smallest mend. Without, it is dropped.
        With `keep_outcomes`, later rulings keep their recorded facts, and are not decided again.
        """
        script = script_of(self.gm, "amend", ruling, Instruction.of(command, note, typed, fight))
        return self._preview(script, mend, ask, progress, keep_outcomes)

    def insert(
        self,
        before: int,
        command: Command,
        *,
        note: str | None = None,
        typed: str | None = None,
        fight: str | None = None,
        mend: bool = False,
        keep_outcomes: bool = False,
        ask: Ask | None = None,
        progress: Progress | None = None,
    ) -> Amendment:
        """Preview adding a forgotten ruling before a past one."""
        script = script_of(self.gm, "insert", before, Instruction.of(command, note, typed, fight))
        return self._preview(script, mend, ask, progress, keep_outcomes)

    def strike(
        self,
        ruling: int,
        *,
        mend: bool = False,
        keep_outcomes: bool = False,
        ask: Ask | None = None,
        progress: Progress | None = None,
    ) -> Amendment:
        """Preview taking a past ruling out."""
        script = script_of(self.gm, "strike", ruling, None)
        return self._preview(script, mend, ask, progress, keep_outcomes)

    def merge(
        self,
        location: Location | None = None,
        *,
        branch: str | None = None,
        mend: bool = False,
        ask: Ask | None = None,
        progress: Progress | None = None,
    ) -> Amendment:
        """Preview bringing over what was ruled in another copy, or on another `branch`."""
        self.sitting.actor.check_is_gm()
        if location is None and branch is None:
            raise Refusal("Say what to merge: a copy, or a branch.", code="usage")
        return self._preview(Merging(location, branch), mend, ask, progress)

    def mend(
        self,
        amendment: Amendment,
        resolutions: Mapping[int, Command | Instruction | None] | None = None,
    ) -> Amendment:
        """Preview it again, with each conflict's smallest mend. No die is asked for twice.

        `resolutions` has the exceptions, by ruling: another command, or None to drop it.
        """
        chosen = {
            n: Instruction(e) if isinstance(e, Command) else e
            for n, e in (resolutions or {}).items()
        }
        proposal = replace(amendment.outline.proposal, resolutions=chosen)
        return self._do(Propose(proposal), proposal.asker)

    def whatif(self, *, at: int | None = None) -> "WhatIf":
        """Open a private copy, at the present or just after a ruling, or the one left open."""
        self.sitting.actor.check_is_gm()
        copy = open_whatif(self.sitting.real, self.gm, at)
        imagined = Campaign(Sitting(copy.storage, self.sitting.actor))
        return WhatIf(imagined, copy, self._preview)

    def _preview(
        self,
        script: Scripting,
        mend: bool,
        ask: Ask | None,
        progress: Progress | None,
        keep_outcomes: bool = False,
    ) -> Amendment:
        proposal = Proposal(self.gm, script, {} if mend else None, Asker(ask), keep_outcomes)
        return self._do(Propose(proposal), proposal.asker, progress)

    def commit(
        self,
        amendment: Amendment,
        *,
        reason: str | None = None,
        drop_conflicts: bool = False,
        branch: str | None = None,
        refresh: bool = False,
    ) -> Amendment:
        """Store exactly what was previewed, and give it back.

        If anything has happened since, it is refused; with `refresh` it is previewed again, under
        the lock. Conflicts are refused, unless they are mended or dropped, or it goes on a new
        `branch`, which then becomes the current one.
        """
        commit = Commit(amendment, reason, drop_conflicts, branch, refresh)
        return self._do(commit, amendment.outline.proposal.asker).amendment

    def branch(self, name: str, *, at: int | None = None) -> Branch:
        """Begin a branch, at the present or just after a ruling, and switch to it."""
        return self._do(BeginBranch(name, at))

    def switch(self, name: str) -> Branch:
        """Make a branch the current one, for everyone who uses the campaign."""
        return self._do(Switch(name))

    def branches(self) -> list[Branch]:
        return self._do(ListBranches())["branches"]

    def diff(self, one: str, other: str) -> list[Difference]:
        """How the present of `other` differs from that of `one`. Lives come first."""
        return self._do(Diff(one, other))["differences"]

    def audit(
        self, ruling: int | None = None, *, progress: Progress | None = None
    ) -> list[AuditEntry]:
        """Everything that ever happened, on every branch, or all that concerns one ruling."""
        return self._do(ShowAudit(ruling), progress=progress)["audit"]

    def rebuild(self, *, progress: Progress | None = None) -> int:
        """Make the projections again from the log alone. Gives the number of events in it."""
        return self._do(Rebuild(), progress=progress)["events"]

    def verify(self, head: str | None = None, *, progress: Progress | None = None) -> Verdict:
        """Check the whole log, and the projections against a fresh replay. Nothing is mended.

        `head` is a hash from an earlier time, or its first digits, which must be in the chain.
        """
        return self._do(Verify(head), progress=progress)

    def backup(self, location: Location, *, progress: Progress | None = None) -> Verdict:
        """Copy the campaign, even during play, and verify the copy; it never overwrites."""
        self.sitting.actor.check_is_gm()
        return transfer.backup(self.sitting.storage, place_for(location, self.name), progress)

    def export_log(self, *, progress: Progress | None = None) -> ExportedLog:
        """Every event of every branch, as JSON Lines. A damaged log is refused."""
        self.sitting.actor.check_is_gm()
        return transfer.export_log(self.sitting.storage, progress)


class WhatIf:
    """Play in its `campaign`. If it is closed and not discarded, it is there to go back to."""

    def __init__(self, campaign: Campaign, copy: PrivateCopy, preview: Callable[..., Amendment]):
        self.campaign, self._copy, self._preview = campaign, copy, preview
        self.resumed = copy.resumed
        """Whether it is one that was left open before."""

    def keep(self, *, mend: bool = False, ask: Ask | None = None) -> Amendment:
        """Preview merging it into the real campaign. Commit that there, and then `discard`."""
        return self._preview(Merging(self._copy.path, None, whatif=True), mend, ask, None)

    def close(self) -> None:
        self.campaign.close()
        self._copy.close()

    def discard(self) -> None:
        self.campaign.close()
        self._copy.close(discard=True)


def _names(who: Sequence[str]) -> list[str]:
    return [who] if isinstance(who, str) else list(who)


def _gm_on_record(gm: str | None) -> str:
    try:
        return clean_name(gm or os.environ.get("SCARBOOK_GM") or getpass.getuser())
    except (KeyError, OSError, ImportError):  # A container may have a user with no name.
        return "GM"
