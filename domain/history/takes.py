"""Putting a merge's rulings, from either side, in our own numbers and ids."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Die, Result, fair_face
from scarbook.domain.decider.state import Routing
from scarbook.domain.history.amendment import Take
from scarbook.domain.history.renumbering import Renumbering
from scarbook.domain.history.revisions import Revision
from scarbook.domain.history.sides import Entry, Past, Side
from scarbook.domain.history.versions import DIGITS, Versions


class Numbers:
    """Our numbers for the rulings that a merge brings. Its branches share them."""

    def __init__(self, ours: Versions, last_ruling: int) -> None:
        self.last = last_ruling
        self.known = {identity: number for number, identity in sorted(ours.identities.items())}

    def give(self, identity: str, *, anew: bool) -> int:
        if anew or identity not in self.known:
            self.known[identity] = self.last = self.last + 1
        return self.known[identity]


class Choice(NamedTuple):
    """A ruling of the merged branch, with common ids."""

    entry: Entry
    dice: dict[str, Result]
    routing: Routing


class Takes:
    def __init__(self, ours: Side, theirs: Side, numbers: dict[str, int], parted: int) -> None:
        """`numbers` are by identity. `parted` is how many rulings the two sides begin with."""
        self._ours, self._numbers, self._parted = ours, numbers, parted
        commons = {number: int(identity, 16) for identity, number in numbers.items()}
        self._common = Renumbering(lambda n: commons.get(n, n))
        self._local = Renumbering(lambda n: numbers.get(f"{n:0{DIGITS}x}", n))
        self._pasts = {
            ours: Past([each.revision for each in ours.line[parted:]]),
            theirs: Past([self._in_our_ids(each) for each in theirs.line[parted:]]),
        }

    def _in_our_ids(self, entry: Entry) -> Revision:
        facts = (self._local.model(entry.side.common.model(f)) for f in entry.revision.facts)
        header = entry.header.but(routing=self._local.model(entry.routing))
        return replace(entry.revision, header=header, facts=tuple(facts))

    def of(self, choice: Choice) -> Take:
        entry, local = choice.entry, self._local
        command, own = local.model(entry.command), self._ours.standing.get(entry.identity)
        was = own and (self._ours.copy.decode(own.header.command), own.header.note)
        rolls = (local.model(entry.side.common.model(e)) for e in entry.header.players_rolls)
        header = entry.header.but(
            number=self._numbers[entry.identity],
            command=(own or entry).header.command,
            routing=local.model(choice.routing),
            dice=local.dice(choice.dice),
            players_rolls=tuple(rolls),
        )
        past, index = self._pasts[entry.side], entry.index - self._parted
        return Take(
            header,
            command,
            own.revision if own else None,
            is_new=(command, entry.header.note) != was,
            meant=past.revisions[index].facts,
            past=partial(past.before, index),
            luck=partial(self._face, int(entry.identity, 16)),
        )

    def but(self, take: Take, command: Command) -> Take:
        command = self._local.model(command)
        is_whole = command == take.command
        return take if is_whole else replace(take, command=command, is_new=True, past=None)

    def _face(self, ruling: int, die: Die) -> int:
        roller, subject = map(self._common.id, (die.roller, die.subject))
        return fair_face(self._ours.copy.seed, ruling, replace(die, roller=roller, subject=subject))
