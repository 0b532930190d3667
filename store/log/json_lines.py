"""The log as JSON Lines: a heading, then one line for each event.

It is all ASCII, so that no editor, shell or code page can change what a line says. An event's
stored bytes are its `state` written compactly in UTF-8, which is how the hashes survive.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal, TextIO

from pydantic import ConfigDict, Field, ValidationError
from pydantic_core import from_json, to_json

from scarbook.domain.decider.messages import Model
from scarbook.domain.errors import Refusal
from scarbook.domain.history.revisions import FORMAT
from scarbook.store.log.chain import Row, Tip

LONGEST_HEADING = 4096
LONGEST_LINE = 256 * 2**20
MOST_LISTS_AND_OBJECTS = 6_000_000
MOST_COMMAS = 15_000_000
"""The largest event is the ruling that imports a full roster, which it holds as its command."""
_NOT_WHOLE = "it is not a whole JSON object, so it was cut short or edited"

_Number = Annotated[int, Field(ge=0, lt=2**31)]
_Word = Annotated[str, Field(pattern=r"^[!-~]{1,200}$")]


class _Format(Model):
    """What every format's heading has."""

    model_config = ConfigDict(strict=True, extra="ignore")
    scarbook: Literal["log"]
    format: int


class _Heading(_Format):
    format: Annotated[int, Field(ge=1)]
    events: _Number
    head: _Word


class _Line(Model):
    model_config = ConfigDict(strict=True)
    version: _Number
    topic: _Word
    topic_version: _Number
    ruling: _Number | None
    session: _Number | None
    recorded_at: _Word
    state: dict[str, Any] | str
    hash: _Word


def write_lines(tip: Tip, rows: Iterable[Row]) -> Iterator[str]:
    heading = _Heading(scarbook="log", format=FORMAT, events=tip.version, head=tip.hash)
    yield f"{heading.model_dump_json()}\n"
    yield from map(_line, rows)


def _line(row: Row) -> str:
    line = row._asdict()
    state = from_json(row.state)
    # Bytes that a reader would not write the same way again, such as 1.0e2, go as a string.
    line["state"] = state if to_json(state) == row.state else row.state.decode()
    text = to_json(line).decode()
    return f"{text if text.isascii() else json.dumps(line, separators=(',', ':'))}\n"


def check_fits(row: Row) -> None:
    """Refuse to store an event that could be exported, and then not imported."""
    line = _line(row._replace(hash="0" * 64))
    if len(line) > LONGEST_LINE or _crowding(line):
        raise Refusal("That is too much for one ruling, so nothing was stored. Do it in parts.")


class LogReader:
    """An exported log's rows. Whether they make a sound log is for an `Inspection` to say.

    Its refusals give only the cause, and `line` says where.
    """

    def __init__(self, text: TextIO) -> None:
        self.line = 0
        self._text = text

    def heading(self) -> Tip:
        """Where the log says that it ends."""
        text = self._next(LONGEST_HEADING)
        if text is None:
            raise Refusal("the file is empty")
        if text.startswith("SQLite format 3"):
            raise Refusal("this is a database, not a log. A backup needs no import: use it with -c")
        with suppress(ValidationError):
            if (format := _Format.model_validate_json(text).format) > FORMAT:
                raise Refusal(
                    f"a newer Scarbook wrote it in format {format}, and this one reads up to "
                    f"{FORMAT}. Upgrade Scarbook to read it"
                )
            heading = _Heading.model_validate_json(text)
            return Tip(heading.events, heading.head)
        raise Refusal("it is not the heading that begins a Scarbook log")

    def rows(self, tip: Tip) -> Iterator[Row]:
        """The rows after the heading, which must end at its tip."""
        for count in range(1, tip.version + 1):
            text = self._next(LONGEST_LINE)
            if text is None:
                raise Refusal(f"it is cut short after {count - 1:,} of its {tip.version:,} events")
            row = _parse(text)
            yield row
            if count == tip.version and row.hash != tip.hash:
                raise Refusal("the heading says that the log ends here, but with another hash")
        if self._next(LONGEST_HEADING) is not None:
            raise Refusal(f"it goes on past the {tip.version:,} events that its heading counts")

    def _next(self, limit: int) -> str | None:
        """The next line that is not blank."""
        while True:
            self.line += 1
            try:
                text = self._text.readline(limit + 1)
            except UnicodeError:
                raise Refusal("it is not text") from None
            if not text:
                return None
            if limit == LONGEST_LINE and len(text) > limit:
                raise Refusal(f"it is over {limit // 2**20} MB long, which no event is")
            # Windows' `copy` ends a text file with Ctrl-Z.
            if text := text.strip(" \t\n\x1a\ufeff"):
                return text


def _parse(text: str) -> Row:
    if too_many := _crowding(text):
        raise Refusal(f"it has over {too_many}, which no event has")
    try:
        # Where memory runs out, pydantic's own parser would abort the process.
        line = _Line.model_validate(json.loads(text))
        state = line.state.encode() if isinstance(line.state, str) else to_json(line.state)
    except ValidationError as error:
        if where := error.errors(include_input=False)[0]["loc"]:
            raise Refusal(f"its field {str(where[0])[:40]!r} is missing or wrong") from None
        raise Refusal(_NOT_WHOLE) from None
    except (ValueError, RecursionError):
        raise Refusal(_NOT_WHOLE) from None
    except MemoryError:
        raise Refusal("it needs more memory than this machine has free") from None
    return Row(**{**vars(line), "state": state})


def _crowding(text: str) -> str | None:
    """The limit that a line passes. Parsing takes memory for each value, however short it is."""
    if text.count("[") + text.count("{") > MOST_LISTS_AND_OBJECTS:
        return f"{MOST_LISTS_AND_OBJECTS:,} lists and objects"
    return f"{MOST_COMMAS:,} commas" if text.count(",") > MOST_COMMAS else None
