"""What a screen sends when it is tapped."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, Field

_MOST = 1000
Id = Annotated[str, Field(pattern=r"^[\w.:-]{0,40}$")]

Act = Literal[
    "line",
    "order",
    "withdraw",
    "throw",
    "die",
    "clear",
    "roster",
    "whatif",
    "keep",
    "discard",
    "link",
]


class Tap(BaseModel):
    """A tap that meets a question is sent again with the answer, under the same `key`."""

    key: str = Field(min_length=8, max_length=200)
    act: Act = "line"
    seen: dict[Id, str] = Field(default={}, max_length=_MOST)
    since: int = 0
    whatif: bool = False

    line: str = ""
    before: str = ""
    """What goes before the line, such as "amend 41 "."""
    words: list[str] = Field(default=[], max_length=_MOST)
    typed: bool = False
    """Whether it came from the command line, and so may be answered in that line's words."""
    fight: Id = ""
    """The one on the screen where it was typed."""

    who: list[Id] = Field(default=[], max_length=_MOST)
    target: Id = ""
    aim: str | None = None
    options: dict[str, bool | int] | None = Field(default=None, max_length=10)
    """Without them, an order keeps those that it has."""

    ruling: int = Field(default=0, ge=0, lt=2**31)
    roll: int = 0
    result: int | None = None

    name: str = ""
    data: Base64Bytes = b""
    kind: Literal["pc", "template"] | None = None
    """What those in a roster are, unless it says."""
    name_column: str = Field(default="", max_length=200)
    sides: dict[str, Literal["pc", "ally", "npc", "template"]] = Field(default={}, max_length=_MOST)
    """By name, each row that a roster's preview showed. Those not `ticked` are left out."""
    ticked: dict[str, bool] = Field(default={}, max_length=_MOST)
    replace: bool = False

    dice: dict[str, int | None] | None = None
    """The physical dice so far, with None for one to be rolled. Without it, none is asked for."""
    forget: list[str] = Field(default=[], max_length=_MOST)
    """The entered dice that are taken back."""
    resolutions: dict[int, str] = {}
    """By ruling: nothing for its mend, "drop", or another command."""
    confirmed: str = ""
    """The mark of the preview that was accepted."""
    reason: str = ""

    @property
    def request(self) -> str:
        """What was asked for, without the answers to any questions."""
        answers = {"dice", "forget", "resolutions", "confirmed", "seen", "data"}
        return self.model_dump_json(exclude=answers)
