"""What a merge must do: which of their rulings come over, and where each one goes."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from scarbook.domain.decider.dice import Result
from scarbook.domain.decider.messages import Command, Event
from scarbook.domain.decider.state import Routing
from scarbook.domain.history.amendment import Take
from scarbook.domain.history.renumbering import Renumbering, numbers_in
from scarbook.domain.history.revisions import Origin, RevisionOpened, StoredCommand
from scarbook.domain.history.versions import Versions
from scarbook.domain.shared.fight_facts import FightEnded, FightPaused, FightResumed, FightStarted
from scarbook.domain.shared.sessions import EndSession, StartSession


@dataclass
class Side:
    """One branch of one copy."""

    versions: Versions
    branch: str
    facts: Callable[[int], tuple[Event, ...]]
    """Those of a revision."""
    decode: Callable[[StoredCommand], Command]
    _open_fights: dict[int, str | None] = field(default_factory=lambda: {0: None})

    @cached_property
    def standing(self) -> dict[str, int]:
        """Each revision by its ruling's identity, oldest first."""
        versions = self.versions
        ids = versions.standing(self.branch)
        return {versions.identities[versions.headers[id].number]: id for id in ids}

    def header(self, identity: str) -> RevisionOpened:
        return self.versions.headers[self.standing[identity]]

    def changes(self, identity: str) -> tuple[str, ...]:
        return self.versions.changes[self.branch].get(identity, ())

    @cached_property
    def sessions(self) -> dict[str, "_Session"]:
        """By the identity of the ruling that starts it."""
        found: list[_Session] = []
        for identity in self.standing:
            command = self.header(identity).command
            if found and not found[-1].end:
                if command.topic != StartSession.topic:
                    found[-1].rulings.append(identity)
                if command.topic in (StartSession.topic, EndSession.topic):
                    found[-1].end = identity
            if command.topic == StartSession.topic:
                found.append(_Session(command.fields["date"], [identity]))
        return {each.rulings[0]: each for each in found}

    def fight_of(self, identity: str) -> str | None:
        """Rulings from the days of one table did not record it, so it is the last one opened."""
        routing, revision = self.header(identity).routing, self.standing[identity]
        if routing.fight or not routing.one_table:
            return routing.fight
        before = self.versions.headers[revision].parent
        return self._open_after(revision) or self._open_after(before)

    def _open_after(self, start: int) -> str | None:
        revision, known = start, self._open_fights
        while revision not in known:
            moves = (FightStarted, FightResumed, FightEnded)
            if facts := [each for each in self.facts(revision) if isinstance(each, moves)]:
                known[revision] = None if isinstance(facts[-1], FightEnded) else facts[-1].fight
            else:
                revision = self.versions.headers[revision].parent
        return known.setdefault(start, known[revision])


@dataclass
class _Session:
    date: str
    rulings: list[str]
    end: str | None = None
    """The ruling that ends it."""


@dataclass
class Plan:
    """All by our ruling numbers. 0 stands for the end of our branch."""

    origins: list[Origin] = field(default_factory=list)
    before: dict[int, list[Take]] = field(default_factory=dict)
    """The new rulings that go before each of ours."""
    replaced: dict[int, Take | None] = field(default_factory=dict)
    """Ours that they have amended, or with None taken back."""
    disputed: set[int] = field(default_factory=set)
    """Ours that both sides have changed."""
    refused: list[Take] = field(default_factory=list)
    """Theirs that they have changed, and that we have taken back."""
    their_dice: Callable[[int], dict[str, Result]] = lambda number: {}


class Planner:
    def __init__(self, ours: Side, theirs: Side, last_ruling: int, seed: int) -> None:
        self._ours, self._theirs, self._seed = ours, theirs, seed
        self._last_ruling = last_ruling
        self._numbers = {identity: n for n, identity in sorted(ours.versions.identities.items())}
        self._numbers |= {identity: ours.header(identity).number for identity in ours.standing}
        self._renumber = Renumbering(
            lambda n: self._numbers.get(theirs.versions.identities.get(n, ""), 0)
        )
        self._plan = Plan(their_dice=self._dice_of_shared)

    def plan(self) -> Plan:
        ours, theirs = self._ours, self._theirs
        known = theirs.versions.changes[theirs.branch]
        unseen = {
            identity
            for identity, changes in known.items()
            if changes and changes[-1] not in ours.changes(identity)
        }
        ends, absorbed = self._shared_sessions()
        new = [each for each in theirs.standing if each in unseen and each not in ours.standing]
        coming = [each for each in new if each not in absorbed and not self._disputed(each)]
        for number, identity in enumerate(coming, start=self._last_ruling + 1):
            self._numbers[identity] = number
        anchors = self._anchors(coming, ends)
        for identity in new:
            if identity in anchors:
                self._plan.before.setdefault(anchors[identity], []).append(self._carried(identity))
            elif identity not in absorbed:
                self._plan.refused.append(self._carried(identity))
            self._record(identity, self._numbers[identity] if identity in anchors else None)
        for identity in (each for each in ours.standing if each in unseen):
            self._compare(identity)
        return self._plan

    def _disputed(self, identity: str) -> bool:
        changes = self._ours.changes(identity)
        return bool(changes) and changes[-1] not in self._theirs.changes(identity)

    def _record(self, identity: str, number: int | None = None) -> None:
        self._plan.origins.append(
            Origin(
                identity=identity,
                changes=self._theirs.changes(identity),
                adopted=not self._disputed(identity),
                number=number,
                inserted=identity in self._theirs.versions.inserted,
            )
        )

    def _compare(self, identity: str) -> None:
        """One of ours, to which they have done something that we have not seen."""
        own, take = self._ours.header(identity), None
        if identity in self._theirs.standing:
            take = self._carried(identity)
            if (take.command, take.header.note) == (self._ours.decode(own.command), own.note):
                return
            named = self._theirs.header(identity).routing.named
            routing = (
                own.routing
                if own.routing.carried
                else own.routing.but(named=named and self._renumber.id(named))
            )
            take = replace(
                take, header=take.header.but(routing=routing, dice=own.dice | take.header.dice)
            )
        if self._disputed(identity):
            self._plan.disputed.add(own.number)
        else:
            self._plan.replaced[own.number] = take
        self._record(identity)

    def _carried(self, identity: str) -> Take:
        theirs, renumber = self._theirs, self._renumber
        header, facts = theirs.header(identity), theirs.facts(theirs.standing[identity])
        paused = next((fact.fight for fact in facts if isinstance(fact, FightPaused)), None)
        opens = any(isinstance(fact, FightStarted) for fact in facts)
        named = None if opens else theirs.fight_of(identity)
        routing = Routing(gm=header.routing.gm, carried=True, named=named, pauses=paused)
        header = header.but(
            number=self._numbers[identity],
            routing=renumber.model(routing),
            dice=renumber.dice(header, self._seed),
            players_rolls=tuple(map(renumber.model, header.players_rolls)),
        )
        return Take(
            header, renumber.model(theirs.decode(header.command)), None, is_new=True, meant=facts
        )

    def _dice_of_shared(self, number: int) -> dict[str, Result]:
        """Those that a later ruling came to need there, through an amendment."""
        identity = self._ours.versions.identities[number]
        if identity not in self._theirs.standing:
            return {}
        header = self._theirs.header(identity)
        same = header.dice == self._ours.header(identity).dice
        return {} if same else self._renumber.dice(header, self._seed)

    def _shared_sessions(self) -> tuple[dict[str, int], set[str]]:
        """Which of ours each of their rulings must precede, to be in the session that it was in.

        Also those of their rulings that start or end a session as one of ours does already.
        """
        ours, theirs, ends, absorbed = self._ours, self._theirs, dict[str, int](), set[str]()
        own = [each for start, each in ours.sessions.items() if start not in theirs.standing]
        last = next(reversed(ours.standing), None)
        for start, session in theirs.sessions.items():
            twin = ours.sessions.get(start)
            if not twin and (twin := next((e for e in own if e.date == session.date), None)):
                own.remove(twin)
                absorbed.add(start)
            if not twin or not twin.end:
                continue
            if session.end in session.rulings:
                absorbed.add(session.end)
            # What we have ruled since a session that both began together stays ahead of theirs.
            if start in absorbed or twin.end == last:
                ends |= dict.fromkeys(session.rulings, ours.header(twin.end).number)
        return ends, absorbed

    def _anchors(self, coming: list[str], ends: dict[str, int]) -> dict[str, int]:
        """Which of ours each new ruling goes before. Only an insertion goes into our past."""
        ours, theirs, new = self._ours, self._theirs, set(coming)
        position = {ours.header(each).number: n for n, each in enumerate(ours.standing)}
        position[0] = len(position)
        anchors: dict[str, int] = {}
        following = limit = 0
        for identity in reversed(theirs.standing):
            if identity in ours.standing:
                following = ours.header(identity).number
            elif identity in new:
                if identity not in theirs.versions.inserted:
                    following = limit = min(limit, ends.get(identity, 0), key=position.__getitem__)
                anchors[identity] = following
        # Nor can it go before the ruling that made someone whom it names.
        made_at = {self._numbers[each]: anchors[each] for each in coming}
        for identity in (each for each in coming if each in theirs.versions.inserted):
            makers = numbers_in(self._carried(identity).command)
            needs = [anchors[identity], *(made_at[each] for each in makers if each in made_at)]
            anchors[identity] = made_at[self._numbers[identity]] = max(
                needs, key=position.__getitem__
            )
        return anchors
