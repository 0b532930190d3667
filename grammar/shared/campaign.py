"""What belongs to the campaign as a whole: game sessions and notes."""

import datetime

from scarbook.domain.shared.sessions import EndSession, Note, StartSession
from scarbook.domain.text.english import quoted
from scarbook.grammar.options import SECRET, TEXT
from scarbook.grammar.params import Kind, argument, option
from scarbook.grammar.verbs import Section, Verb, WrongUsage


def _date(typed: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(typed)
    except ValueError:
        raise WrongUsage(f"{quoted(typed)} is not a date. Write it as 2026-03-14.") from None


start_session = Verb(
    "session start",
    Section.CAMPAIGN,
    'session start "Into the fens"',
    [
        argument("title", label="[TITLE]", phrase=True),
        option(
            "--date",
            Kind.TEXT,
            "DATE",
            "As 2026-03-14; today if not.",
            convert=_date,
            title="Date, if not today",
        ),
    ],
    StartSession,
    "Start a game session, ending the one before.",
    title="Start a session",
)
end_session = Verb("session end", Section.CAMPAIGN, "session end", [], EndSession)
_TO = "For this player or group alone. Give it for each."
note = Verb(
    "note",
    Section.CAMPAIGN,
    "note The ferryman owes Jo a favour.",
    [
        TEXT,
        SECRET,
        option("--to", Kind.TARGET, "WHO", _TO, many=True, default=(), title="Only for"),
    ],
    Note,
    """Write a note for the log and the recap. Players see it, unless it is --secret.

    With --to, only those players do, and it is in no shared recap.
    """,
    alias="n",
)
