"""What a page sends when it is tapped, and how that becomes a request."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, Field

from scarbook.app.reading.scene import Seen
from scarbook.app.request import Request
from scarbook.app.requests.calls import request_of
from scarbook.app.requests.corrections import ChangeDie
from scarbook.app.requests.dice import AnswerCall
from scarbook.app.requests.games import ChangeGame
from scarbook.app.requests.rosters import BringInRoster
from scarbook.app.requests.rulings import Rule
from scarbook.app.rulings.questions import Answers
from scarbook.grammar.calls import Call
from scarbook.grammar.catalogue import Catalogue
from scarbook.grammar.words import split_command

_MOST = 1000
Id = Annotated[str, Field(pattern=r"^[\w.:-]{0,40}$")]


class _Die(BaseModel):
    ruling: int = Field(ge=0, lt=2**31)
    nth: int
    result: int


class _Throw(BaseModel):
    id: str
    result: int | None = None


class _Roster(BaseModel):
    data: Base64Bytes
    source: str
    default: Literal["pc", "template"] | None = None
    name_column: str | None = Field(default=None, max_length=200)


class Link(BaseModel):
    """That of a character's player, by id, or else of a GM, by name."""

    seat: Id = ""
    gm: str = ""
    replace: bool = False


class Tap(BaseModel):
    """A tap that meets a question is sent again with the answer, under the same `key`."""

    key: str = Field(min_length=8, max_length=200)

    verb: str = ""
    fields: dict[str, Any] = Field(default={}, max_length=_MOST)
    line: str | None = None
    """What was typed, in the place of a verb and its fields. The next five have no verb."""
    die: _Die | None = None
    throw: _Throw | None = None
    roster: _Roster | None = None
    link: Link | None = None
    game_file: str | None = None

    seen: dict[Id, str] = Field(default={}, max_length=_MOST)
    since: int = 0
    fight: Id | None = None
    whatif: bool = False

    dice: dict[str, int | None] | None = None
    """The physical dice so far, with None for one to be rolled. Without it, none is asked for."""
    by_hand: Literal["all", "players", "none"] = "all"
    """Whose dice are asked for then."""
    hold: bool = False
    forget: list[str] = Field(default=[], max_length=_MOST)
    """The entered dice that are taken back. A tap may do no more than that."""
    resolutions: dict[int, str] = {}
    """By ruling: nothing for its mend, "drop", or another command."""
    keep_outcomes: bool | None = None
    preview: bool = False
    """Whether a ruling is shown before it is stored."""
    confirmed: str = ""
    reason: str = ""
    sides: dict[str, Literal["pc", "ally", "npc", "template"]] = Field(default={}, max_length=_MOST)
    ticked: dict[str, bool] = Field(default={}, max_length=_MOST)

    def call(self, catalogue: Catalogue) -> Call | None:
        if self.line is not None:
            return _typed(catalogue, self.line)
        return catalogue.call(self.verb, self.fields) if self.verb else None

    def request(self, call: Call | None, *, player: bool) -> Request[Any] | None:
        request: Any = call and request_of(call.make(), player=player)
        if self.die:
            request = ChangeDie(**dict(self.die))
        elif self.throw:
            request = AnswerCall(**dict(self.throw))
        elif self.roster:
            request = BringInRoster(**dict(self.roster), ticked=self.ticked, sides=self.sides)
        elif self.game_file is not None:
            request = ChangeGame(text=f"{self.game_file}\n")
        elif self.preview and isinstance(request, Rule):
            request = replace(request, previewed=True)
        asks_why = self.reason and hasattr(request, "reason")
        made: Request[Any] | None = replace(request, reason=self.reason) if asks_why else request
        return made

    def answers(self, catalogue: Catalogue) -> Answers:
        resolutions = {
            ruling: None if line == "drop" else _typed(catalogue.before(ruling), line).instruction()
            for ruling, line in self.resolutions.items()
            if line.strip()
        }
        return Answers(
            dice=self.dice or {},
            physical=self.dice is not None and self.by_hand == "all",
            players_throw=self.by_hand == "players",
            hold=self.hold,
            resolutions=resolutions,
            keep_outcomes=self.keep_outcomes,
            confirmed=self.confirmed,
            lasting=True,
            forget=self.forget,
        )

    @property
    def page(self) -> Seen:
        return Seen(self.seen, self.since, self.fight, self.whatif)


def _typed(catalogue: Catalogue, line: str) -> Call:
    return catalogue.parse(split_command(line), aliases=True)
