"""A simulated GM, who plays Chopwood Opera through the real rules for as long as is wanted."""

import datetime
from contextlib import suppress
from random import Random

from scarbook.app import Campaign, Command, Refusal, Ruling
from scarbook.app.actors import Actor
from scarbook.app.chopwood import Add, Attack, Duel, Edit, Heal, Repair, Round, Wear
from scarbook.app.commands import (
    Drop,
    EndFight,
    Note,
    Rest,
    Retire,
    Revive,
    StartFight,
    StartSession,
)
from scarbook.app.sitting import Sitting
from scarbook.app.storage.open import Storage
from scarbook.domain.decider.dice import Ask
from scarbook.games.chopwood.rules.state import Fighter

PARTY = {"Mara": 10, "Jo": 8, "Tom": 8, "Wren": 6}
MOOKS = {"Thug": 4, "Bargeman": 4, "Cultist": 6, "Guard": 6}
KIT = {
    "Coat": "Coat: 1 in 6 for torso, arms, legs (2 hits remain)",
    "Helm": "Helm: 3 in 6 for head (2 hits remain)",
    "Plate": "Plate: 3 in 6 for torso (3 hits remain)",
}
CAREER = 52
"""The game sessions after which a character retires: a year of weekly play."""
FIGHTS_A_SESSION = 3
UNDO_CHANCE = 0.03
AMENDMENT_CHANCE = 0.1
"""In each fight."""


class Story:
    """The GM never drops ruined armour, and never clears away the dead."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._campaign = Campaign(Sitting(storage, Actor("GM")))
        self._random = Random(1)
        self._ask: Ask | None = None
        self._sessions = self._fights = 0
        for name, die in MOOKS.items():
            self._rule(Add(name=name, die=die, template=True))
        self._rule(Wear.of("Guard", KIT["Helm"]))
        self._party = {name: self._recruit(name, name) for name in PARTY}
        self._recover()

    def play_on(self) -> None:
        """One more fight and its aftermath, in a new game session if one is due."""
        if self._fights % FIGHTS_A_SESSION == 0:
            self._start_session()
            self._end_careers()
        self._fight()

    def finish(self) -> None:
        """A last game session that goes the same way, die for die, in a campaign of any length."""
        self._level_the_party()
        self._start_session()
        self._random = Random(2)
        self._ask = lambda asked: self._random.choice(asked.results)
        for _ in range(FIGHTS_A_SESSION):
            self._fight()

    def _start_session(self) -> None:
        self._sessions += 1
        date = datetime.date(2026, 1, 2) + datetime.timedelta(weeks=self._sessions)
        self._rule(StartSession(title=f"Chapter {self._sessions}", date=date))
        self._rule(Rest(days=7))

    def _end_careers(self) -> None:
        seat, due = divmod(self._sessions % CAREER, CAREER // len(PARTY))
        if not due:
            name = list(PARTY)[seat]
            self._rule(Retire(who=self._party[name]))
            self._party[name] = self._recruit(name, f"{name} of Chapter {self._sessions}")
            self._recover()

    def _level_the_party(self) -> None:
        """Even out all that bears on the rules: dice, the order of armour, and spent instincts."""
        veterans = sorted(self._fighters(tuple(self._party.values())), key=lambda each: each.order)
        for (seat, die), veteran in zip(PARTY.items(), veterans, strict=True):
            who = self._party[seat] = f"@{veteran.id}"
            self._rule(Edit(who=who, die=die))
            for name in KIT:
                self._rule(Drop(who=who, gear=name))
        first, *others = self._party.values()
        self._rule(StartFight(name="Sparring", side=(first,), against=tuple(others)))
        self._rule(EndFight())
        self._recover()

    def _recruit(self, seat: str, name: str) -> str:
        (who,) = self._rule(Add(name=name, pc=True, die=PARTY[seat])).names
        return f"@{who}"

    def _fight(self) -> None:
        self._fights += 1
        random, party = self._random, tuple(self._party.values())
        kind = random.choice(list(MOOKS))
        added = self._rule(Add(name=kind, like=kind, count=random.randint(2, 5)))
        mooks = tuple(f"@{who}" for who in added.names)
        self._rule(Note(text=f"{len(mooks)} of them step out of the fog, and want the mule."))
        self._rule(StartFight(name=f"Ambush {self._fights}", side=party, against=mooks))
        duels = []
        while (ours := self._living(party)) and (theirs := self._living(mooks)):
            command = self._exchange(ours, theirs)
            made = self._rule(command)
            if random.random() < UNDO_CHANCE:
                self._campaign.undo()
            elif isinstance(command, Duel):
                duels.append((made.ruling, command))
        if duels and random.random() < AMENDMENT_CHANCE:
            self._correct(*random.choice(duels))
        self._rule(EndFight())
        for survivor in self._living(mooks):
            self._rule(Retire(who=f"@{survivor.id}"))
        self._recover()

    def _exchange(self, ours: list[Fighter], theirs: list[Fighter]) -> Duel | Round:
        choice = self._random.choice
        if self._random.random() < 0.85:
            one, other = choice(ours), choice(theirs)
            return Duel(first=self._attack(one, other), second=self._attack(other, one))
        sides = (ours, theirs), (theirs, ours)
        return Round(
            attacks=tuple(self._attack(who, choice(foes)) for side, foes in sides for who in side)
        )

    def _attack(self, who: Fighter, target: Fighter) -> Attack:
        part = self._random.choice([part.name for part in target.parts if not part.destroyed])
        return Attack(who=f"@{who.id}", target=f"@{target.id}", part=part)

    def _correct(self, ruling: int, duel: Duel) -> None:
        corrected = duel.but(second=duel.second.but(modifier=2))
        with suppress(Refusal):
            amendment = self._campaign.amend(ruling, corrected, ask=self._ask)
            self._campaign.commit(amendment, reason="Forgot the high ground", drop_conflicts=True)

    def _recover(self) -> None:
        """Bring the party back to full health, in whole armour."""
        for who in self._party.values():
            if not self._fighters((who,))[0].alive:
                self._rule(Revive(who=who))
            (fighter,) = self._fighters((who,))
            for part in fighter.parts:
                if part.wounds:
                    self._rule(Heal(who=who, part=part.name, regrow=part.destroyed))
            worn = {piece.name: piece for piece in fighter.armour if not piece.destroyed}
            for name, notation in KIT.items():
                if name not in worn:
                    self._rule(Wear.of(who, notation))
                elif worn[name].hits < worn[name].max_hits:
                    self._rule(Repair(who=who, gear=name))

    def _living(self, side: tuple[str, ...]) -> list[Fighter]:
        return [fighter for fighter in self._fighters(side) if fighter.alive]

    def _fighters(self, side: tuple[str, ...]) -> list[Fighter]:
        with self._storage.reading() as work:
            world = work.world()
            return [world.get(Fighter, who.removeprefix("@")) for who in side]

    def _rule(self, command: Command) -> Ruling:
        return self._campaign.rule(command, typed=_as_typed(command), ask=self._ask)


def _as_typed(command: Command) -> str:
    """A line about as long as a GM's would be, so that the log is of a true size."""
    match command:
        case Duel():
            return f"duel mara {command.first.part}, thug12 {command.second.part}"
        case Round():
            return "round " + ", ".join(f"mara thug12 {each.part}" for each in command.attacks)
        case _:
            return f"{command.topic.partition('.')[2]} mara torso"
