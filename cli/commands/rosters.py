"""Bringing in a whole roster from a file, and writing one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scarbook import app
from scarbook.cli.output.files import Out, send
from scarbook.cli.running.input import open_input
from scarbook.cli.running.shell import Reply, Shell
from scarbook.grammar.options import Encoding, Players
from scarbook.grammar.verbs import Section, WrongUsage, command

if TYPE_CHECKING:
    from scarbook.rosters.recruits import Side


@command(
    "import roster", Section.ROSTER, "import roster party.csv --dry-run", is_ruling=True, local=True
)
def import_roster(
    shell: Shell,
    file: Annotated[Path, typer.Argument(metavar="FILE", allow_dash=True, readable=False)],
    pc: Annotated[bool, typer.Option("--pc", help="They are PCs, unless the file says.")] = False,
    template: Annotated[
        bool, typer.Option("--template", help="All but PCs are templates.")
    ] = False,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="Only this sheet.")] = None,
    name_column: Annotated[
        str | None, typer.Option(metavar="HEADING", help="The column that has the names.")
    ] = None,
    skip: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave someone out. Repeat for more.")
    ] = None,
    side: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=SIDE", help="Bring someone in as pc, ally, npc or template."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show who would be added; store nothing.")
    ] = False,
    encoding: Encoding = None,
) -> app.Command | Reply:
    """Add everyone in a spreadsheet, in notes, or in a CSV or TOML file.

    It is one ruling, all or nothing. Anyone already in the campaign is left as they are. A table
    needs a header row with `name`; its other columns are named like the options of `add`, and
    like gear: `armour`. Any others become details. The dead are left out, and NPCs are off stage
    unless a `met` column says otherwise. - is standard input.
    """
    from scarbook.rosters.reading import read_roster
    from scarbook.rosters.shapes import LARGEST_ROSTER

    if pc and template:
        raise WrongUsage("Give --pc or --template, not both.")
    sides = dict(map(_name_and_side, side or ()))
    with open_input(shell, str(file)) as (stream, source):
        data = stream.read(LARGEST_ROSTER + 1)
    default = "pc" if pc else "template" if template else None
    roster = read_roster(
        data,
        source,
        shell.campaign.system,
        shell.notify,
        encoding=encoding,
        sheet=sheet,
        default=default,
        name_column=name_column,
    ).command(skip or (), sides)
    if not dry_run:
        return roster
    preview = shell.campaign.preview_roster(roster)
    return Reply(
        app.as_json(preview) | {"stored": False},
        lambda: [*preview.lines, "This was a dry run. Nothing was stored."],
    )


def _name_and_side(typed: str) -> "tuple[str, Side]":
    from scarbook.rosters.recruits import ALL_SIDES

    name, _, word = typed.rpartition("=")
    for side in ALL_SIDES:
        if name and word.strip().lower() == side:
            return name, side
    raise WrongUsage("Give --side a name, =, and pc, ally, npc or template: --side Wren=pc.")


@command("export roster", Section.ROSTER, "export roster --out cast.csv")
def export_roster(
    shell: Shell,
    all: Annotated[bool, typer.Option("--all", help="The dead and the retired too.")] = False,
    out: Out = None,
    players: Players = False,
) -> Reply:
    """Write those in play and the templates as CSV, for another campaign.

    `import roster` reads them back unhurt, with their details, and their gear mended. The file
    holds your secrets, unless you add --players.
    """
    from scarbook.app.reading.roster_rows import roster_csv

    return shell.read(lambda reader: send(shell, [roster_csv(reader, all=all)], out), players)
