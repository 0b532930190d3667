"""The state that both games share. Each game extends `Combatant`, and may extend `Fight`."""

import datetime
from collections.abc import Callable, Sequence
from typing import Literal, Self

from pydantic import Field

from scarbook.domain.decider.calendar import Calendar
from scarbook.domain.decider.hurts import Care, Effect, Hurt, LastingInjury
from scarbook.domain.decider.messages import Entity, Fixed, Id, Model, Public, Who
from scarbook.domain.text.matching import key_of


class Gear(Model):
    """Something that can be given or dropped."""

    id: Id
    name: str
    destroyed: bool = False


class Tag(Model):
    """A reminder, which may change rolls. `rounds` and `days` are those that are left."""

    text: str
    secret: bool = False
    days: Public | None = None
    rounds: Public | None = None
    this_fight: bool = False
    fight: Id | None = None
    """The fight that it lasts for, once its owner is in one."""
    mid_round: bool = False
    """Whether it came during a round that is still under way, and which doesn't count."""
    modifier: Public = 0

    @property
    def gm_only(self) -> bool:
        return self.secret

    @property
    def name(self) -> str:
        return self.text

    @property
    def ends_with_fight(self) -> bool:
        return self.this_fight or self.rounds is not None


class Detail(Model):
    """Lasting text about someone."""

    key: str
    text: str
    shown: bool = False

    @property
    def gm_only(self) -> bool:
        return not self.shown


class Combatant(Entity):
    kind = "combatant"

    name: str
    order: Public
    pc: bool = False
    template: bool = False
    alias: str | None = None
    hidden: bool = False
    met: bool = False
    """Whether they have come on stage. Players still see nothing of one who is hidden."""
    former_names: tuple[str, ...] = ()
    retired: bool = False
    alive: bool = True
    left_in: Public | None = None
    """How many game sessions had begun when they last died or retired."""
    ally: bool = False
    tags: tuple[Tag, ...] = ()
    details: tuple[Detail, ...] = ()
    lasting_injuries: tuple[LastingInjury, ...] = ()
    cares: tuple[Care, ...] = ()
    """Read them through `care_of`, since that of a healed wound stays until the next change."""

    @property
    def active(self) -> bool:
        """Whether they can take part in play."""
        return self.alive and not self.retired and not self.template

    @property
    def party(self) -> bool:
        """Whether they are a player's character or an ally."""
        return self.pc or self.ally

    @property
    def timed(self) -> bool:
        """Whether they have a tag that will expire, or a hurt that has its day to heal."""
        mending = self.cares and any(self.care_of(each).heals_on for each in self.hurts)
        return bool(mending) or any(tag.ends_with_fight or tag.days for tag in self.tags)

    @property
    def secret(self) -> bool:
        return self.hidden or self.alias is not None

    @property
    def in_sight(self) -> bool:
        """Whether players see them."""
        return self.met and not self.hidden and not self.template

    @property
    def name_key(self) -> str:
        return key_of(self.name)

    @property
    def gear(self) -> Sequence[Gear]:
        return ()

    def gear_called(self, name: str) -> Gear | None:
        """A destroyed piece has given up its name."""
        intact = (each for each in self.gear if not each.destroyed)
        return next((each for each in intact if key_of(each.name) == key_of(name)), None)

    def without_destroyed_gear(self) -> Self:
        return self

    @property
    def wound_sites(self) -> Sequence[str]:
        """Where they can be wounded, as the injury ledger names it."""
        return self.body_parts

    @property
    def body_parts(self) -> Sequence[str]:
        """With none, a lasting injury may be in any part that the GM names."""
        return ()

    @property
    def open_wounds(self) -> Sequence[Hurt]:
        """Those of the game's own that can have a drawback and a day to heal, oldest first."""
        return ()

    @property
    def hurts(self) -> list[Hurt]:
        return [*self.open_wounds, *(each.hurt for each in self.lasting_injuries)]

    def care_of(self, hurt: Hurt) -> Care:
        given = (each for each in self.cares if each.hurt == hurt.id)
        return next(given, None) or Care(hurt=hurt.id, secret=hurt.secret)

    def scar_due(self, id: str) -> str | None:
        """That which a hurt was to leave on its day. An earlier cure leaves it too."""
        return next((each.scar for each in self.cares if each.hurt == id), None)

    def with_care(self, id: str, **changes: object) -> Self:
        own = (self.care_of(each).but(**changes if each.id == id else {}) for each in self.hurts)
        return self.but(cares=tuple(e for e in own if e != Care(hurt=e.hurt, secret=e.secret)))

    @property
    def effects(self) -> list[Effect]:
        """Those of their hurts and tags."""
        felt = ((each, self.care_of(each)) for each in (self.hurts if self.cares else ()))
        return [
            *(
                Effect(c.drawback or e.title, -c.minus)
                for e, c in felt
                if c.minus and not e.dormant
            ),
            *(Effect(tag.text, tag.modifier) for tag in self.tags if tag.modifier),
        ]


class Member(Entity):
    """Someone's part in one fight. Each is stored by itself, so a fight never grows."""

    kind = "member"

    fight: Id
    who: Who
    order: Public
    side: Public
    left: Literal["fled", "yielded"] | None = None

    @staticmethod
    def id_of(fight: str, who: str) -> str:
        return f"{fight}/{who}"


class Fight(Entity):
    kind = "fight"

    number: Public
    name: str | None
    state: Literal["open", "paused", "ended"] = "open"
    joined: Public = 0
    side_count: Public = 2
    first_of_party: Who | None = None
    """The party's side is theirs."""
    winner: Public | None = None

    @property
    def title(self) -> str:
        return self.name or f"Fight {self.number}"

    @property
    def paused(self) -> bool:
        return self.state == "paused"

    @property
    def mid_round(self) -> bool:
        """Whether a round is under way. In most games a round is one ruling, so none ever is."""
        return False

    @property
    def most_sides(self) -> int:
        return 6


class Session(Entity):
    """A game session. Its id is its number."""

    kind = "session"

    title: str | None
    date: datetime.date
    ended: bool = False


class Series(Entity):
    """The highest number that a name has had, so that `Thug --count 2` needs no search."""

    kind = "series"

    last: Public


class Faction(Model):
    """What `group` makes: some people who go by one name."""

    name: str
    members: tuple[Who, ...]

    def for_reader(self, character: str | None) -> Self | None:
        return self if character in self.members else None


class Factions(Entity):
    kind = "factions"

    id: Id = "factions"
    all: tuple[Faction, ...] = ()

    def called(self, name: str) -> Faction | None:
        return next((each for each in self.all if key_of(each.name) == key_of(name)), None)

    def without(self, name: str) -> Self:
        return self.but(all=tuple(each for each in self.all if each != self.called(name)))

    def for_reader(self, character: str | None) -> Self:
        return self.but(all=tuple(each for each in self.all if each.for_reader(character)))


class GameFile(Entity):
    """The text of the game, if the campaign has changed it since it began."""

    kind = "game_file"

    id: Id = "game_file"
    text: Fixed


class Table(Entity):
    """What is true of the whole campaign just now."""

    kind = "table"

    id: Id = "table"
    house_rules: dict[Fixed, Public | Fixed] = Field(default_factory=dict)
    day: Public = 0
    calendar: Calendar | None = None
    open_fights: tuple[Id, ...] = ()
    """The latest to be started or resumed is last."""
    ruled_in: dict[Fixed, tuple[Id, ...]] = Field(default_factory=dict)
    """For each GM, the open fights that they have ruled in. The last is their own."""
    session: Public | None = None
    combatants: Public = 0
    fights: Public = 0
    sessions: Public = 0

    def with_fights(self, keeps: Callable[[str], bool]) -> Self:
        """With only some of the open ones."""
        own = {gm: tuple(filter(keeps, ids)) for gm, ids in self.ruled_in.items()}
        return self.but(
            open_fights=tuple(filter(keeps, self.open_fights)),
            ruled_in={gm: ids for gm, ids in own.items() if ids},
        )


class Routing(Model):
    """What decides the fight that a ruling goes to, and then where it went."""

    gm: str = ""
    """Whose fights count as its own. An amendment doesn't change that."""
    named: Id | None = None
    """The fight that the GM named."""
    one_table: bool = False
    """It dates from when only one fight could be open, and every GM ruled in that."""
    carried: bool = False
    """A merge brought it. It keeps to the `named` fight, and other fights make way for it."""
    pauses: Id | None = None
    """The fight that a carried ruling paused where it was made."""
    namesakes: tuple[str, ...] = ()
    """The keys of names that it gave in another copy. One that is taken here gets a number."""

    fight: Id | None = None
    acts: bool = False
    """Whether it acted in that fight, and was not merely made during it, as a note is."""
    several: bool = False
    """Whether other fights were open too."""

    @property
    def acted(self) -> bool:
        """As `acts`, but any ruling from the days of one table did."""
        return self.acts or self.one_table
