"""What is made to be handed round or kept. A request gives the matter, and documents/ the form."""

from enum import StrEnum
from typing import Annotated, TypeVar

import typer

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.rolls import rolls_csv
from scarbook.app.reading.roster_rows import roster_csv
from scarbook.app.reading.sheets import Sheets, sheets
from scarbook.app.recaps.views import Recap
from scarbook.app.recaps.write import chronicle, recap
from scarbook.app.request import Request, Work
from scarbook.app.requests.present import All
from scarbook.grammar.options import Anyone, Gm, Players, SessionsTold
from scarbook.grammar.verbs import Section, WrongUsage, verb

R = TypeVar("R")
PlayersByDefault = Annotated[
    bool, typer.Option("--players", help="Leave out what players may not see. The default.")
]
Secrets = Annotated[bool, typer.Option("--secrets", help="The GM's own copy, with everything.")]


def check_one_audience(*, players: bool, secrets: bool) -> None:
    if players and secrets:
        raise WrongUsage("--players leaves out what --secrets puts in. Give one of them.")


class Export(Request[R], kw_only=True):
    """One whose answer is a document. Only the terminal can send that to a file."""

    out: Annotated[
        str | None,
        typer.Option("--out", metavar="PATH", help="Write to this file, not to standard output."),
    ] = None

    @property
    def local(self) -> str | None:
        return None if self.out is None else "--out"


class Handout(Export[R], kw_only=True):
    """It is the players', unless it has `secrets`."""

    open_to = "player"
    players: PlayersByDefault = False
    secrets: Secrets = False

    def __post_init__(self) -> None:
        check_one_audience(players=self.players, secrets=self.secrets)

    def reader(self, work: Work) -> Reader:
        if self.secrets:
            work.actor.check_is_gm()
        return work.reader(players=not self.secrets)


class Format(StrEnum):
    MD = "md"
    HTML = "html"
    DISCORD = "discord"


@verb("recap", Section.READING, "recap 3 --format discord")
class TellRecap(Handout[Recap]):
    """Tell the story of a game session, of several, or of one life.

    SESSION is its number, or a range such as 10-12; by default, the latest. It is the players',
    unless you add --secrets.
    """

    session: SessionsTold = None
    all: Annotated[bool, typer.Option("--all", help="The whole campaign.")] = False
    short: Annotated[
        bool, typer.Option("--short", help='The "previously on", in one Discord message.')
    ] = False
    format: Annotated[
        Format | None,
        typer.Option(
            case_sensitive=False,
            help="By default md; discord for --short; html for --out FILE.html.",
        ),
    ] = None
    gm: Gm = None
    who: Annotated[
        str | None, typer.Option("--who", metavar="WHO", help="Their life; by default, all of it.")
    ] = None

    def __post_init__(self) -> None:
        if self.all and self.session is not None:
            raise WrongUsage("--all is every session. Give either SESSION or --all.")
        super().__post_init__()

    def handle(self, work: Work) -> Recap:
        reader, session = self.reader(work), self.session
        if self.all or self.who is not None or isinstance(session, range):
            return chronicle(reader, self.gm, short=self.short, sessions=session, who=self.who)
        return recap(reader, session, gm=self.gm, short=self.short)


@verb("export sheets", Section.READING, "export sheets --out sheets.html")
class ExportSheets(Handout[Sheets]):
    """Write a printable HTML sheet for each of the party, or for WHO.

    They are the players', unless you add --secrets.
    """

    who: Anyone = None
    all: All = False
    foes: Annotated[bool, typer.Option("--foes", help="The others who are in play, too.")] = False

    def handle(self, work: Work) -> Sheets:
        return sheets(self.reader(work), self.who, all=self.all, foes=self.foes)


@verb("export rolls", Section.READING, "export rolls --out rolls.csv")
class ExportRolls(Export[str]):
    """Write every roll that stands as CSV."""

    open_to = "player"
    players: Players = False

    def handle(self, work: Work) -> str:
        return "".join(rolls_csv(work.reader(self.players)))


@verb("export roster", Section.ROSTER, "export roster --out cast.csv")
class ExportRoster(Export[str]):
    """Write those in play and the templates as CSV, for another campaign.

    `import roster` reads them back unhurt, with their details, and their gear repaired. The file
    holds your secrets, unless you add --players.
    """

    open_to = "player"
    all: All = False
    players: Players = False

    def handle(self, work: Work) -> str:
        return roster_csv(work.reader(self.players), all=self.all)
