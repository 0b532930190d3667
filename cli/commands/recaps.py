"""Things to hand round: recaps, printable sheets, and notes for an Obsidian vault."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

import typer

from scarbook import app
from scarbook.app.frontend import counted, harmless, path_of
from scarbook.cli.grammar.catalogue import Section, WrongUsage, command
from scarbook.cli.grammar.options import Anyone, Gm, Players
from scarbook.cli.output.console import Line, Styled
from scarbook.cli.output.files import Document, Out, send
from scarbook.cli.running.shell import Reply, Shell


class Format(StrEnum):
    MD = "md"
    HTML = "html"
    DISCORD = "discord"


@command("recap", Section.READING, "recap 3 --players --format discord")
def recap(
    shell: Shell,
    session: Annotated[int | None, typer.Argument(metavar="[SESSION]")] = None,
    all: Annotated[bool, typer.Option("--all", help="The whole campaign's chronicle.")] = False,
    short: Annotated[
        bool, typer.Option("--short", help='The "previously on", in one Discord message.')
    ] = False,
    format: Annotated[
        Format | None,
        typer.Option(case_sensitive=False, help="By default md, or html for --out FILE.html."),
    ] = None,
    gm: Gm = None,
    players: Players = False,
    out: Out = None,
) -> Reply:
    """Tell the story of a game session.

    SESSION is its number; by default, the latest. Without --players it holds the GM's secrets.
    """
    from scarbook.documents import discord, markdown

    if all and session is not None:
        raise WrongUsage("--all is every session. Give either SESSION or --all.")
    story = shell.campaign.recap(session, all=all, secrets=not players, gm=gm, short=short)
    data = app.as_json(story) if shell.json else {}
    web_page = (out or "").lower().endswith((".html", ".htm"))
    document: Document
    match format or (Format.HTML if web_page else Format.MD):
        case Format.MD:
            document = markdown.document(markdown.Markdown().recap(story))
        case Format.DISCORD:
            data["messages"] = discord.messages(story)
            document = discord.transcript(data["messages"])
        case Format.HTML:
            from scarbook.web.pages.documents import recap_html

            document = map(harmless, recap_html(story))
    return send(shell, document, out, data)


@command("export sheets", Section.READING, "export sheets --players --out sheets.html")
def export_sheets(
    shell: Shell,
    who: Anyone = None,
    all: Annotated[bool, typer.Option("--all", help="The dead and the retired too.")] = False,
    players: Players = False,
    out: Out = None,
) -> Reply:
    """Write a printable HTML sheet for everyone in play, or for WHO."""
    from scarbook.app.reading.sheets import sheets
    from scarbook.web.pages.documents import sheets_html

    found = shell.read(lambda reader: sheets(reader, who, all=all), players)
    names = [sheet.combatant.name for sheet in found.sheets]
    return send(shell, map(harmless, sheets_html(found)), out, {"sheets": names})


@command("export vault", Section.READING, "export vault --out Obsidian/Marsh", local=True)
def export_vault(
    shell: Shell,
    players: Players = False,
    out: Annotated[
        str | None,
        typer.Option("--out", metavar="PATH", help="The folder; by default, a new one here."),
    ] = None,
) -> Reply:
    """Write linked Obsidian notes, one for each combatant and each game session.

    Run it again to bring them up to date. A note that you wrote or edited is left as it is.
    """
    from scarbook.documents.vault import folder
    from scarbook.documents.vault import notes as vault_notes

    if out is not None and (out.strip() in ("", "-") or "\0" in out):
        raise WrongUsage("A vault is a folder, so --out needs the name of one.")
    notes, title = shell.read(lambda reader: (vault_notes.notes(reader), reader.name), players)
    name = folder.safe_name(title)
    default = f"{name} players' vault" if players else f"{name} vault"
    done = folder.update(path_of(default if out is None else out), name, notes)

    def text() -> Iterator[Line]:
        same = f" {len(done.unchanged)} needed no change." if done.unchanged else ""
        yield f"Wrote {counted(len(done.written), 'note')} to {done.path}.{same}"
        if done.removed:
            yield "Removed, being out of date and unedited:"
            yield from (f"  {each}" for each in done.removed)
        if done.kept:
            yield Styled("Left as they are, because you wrote or edited them:", "yellow")
            yield from (f"  {each}" for each in done.kept)
            if players:
                yield Styled("Read those for secrets before you share the folder.", "yellow")

    return Reply(done, text)
