"""Bringing in a whole roster from a file."""

from pathlib import Path
from typing import Annotated

import typer

from scarbook import app
from scarbook.cli.grammar.catalogue import Section, command
from scarbook.cli.grammar.options import Encoding
from scarbook.cli.running.input import open_input
from scarbook.cli.running.shell import Reply, Shell


@command(
    "import roster", Section.ROSTER, "import roster party.csv --dry-run", is_ruling=True, local=True
)
def import_roster(
    shell: Shell,
    file: Annotated[Path, typer.Argument(metavar="FILE", allow_dash=True, readable=False)],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show who would be added; store nothing.")
    ] = False,
    encoding: Encoding = None,
) -> app.Command | Reply:
    """Add everyone in a CSV, TSV, TOML or notes file.

    It is one ruling, all or nothing. Anyone already in the campaign is left as they are. A table
    needs a header row with `name`; its other columns are named like the options of `add`, and
    like gear: `armour`. - is standard input.
    """
    from scarbook.app.rosters.reading import LARGEST_ROSTER, read_roster

    with open_input(shell, str(file)) as (stream, source):
        data = stream.read(LARGEST_ROSTER + 1)
    roster = read_roster(data, source, shell.campaign.system, encoding, shell.notify)
    if not dry_run:
        return roster
    preview = shell.campaign.preview_roster(roster)
    return Reply(
        app.as_json(preview) | {"stored": False},
        lambda: [*preview.lines, "This was a dry run. Nothing was stored."],
    )
