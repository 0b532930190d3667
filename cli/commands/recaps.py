"""Things to hand round: recaps, printable sheets, and notes for an Obsidian vault."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import PurePath
from typing import Annotated

import typer

from scarbook import app
from scarbook.cli.output.files import Document, Out, send
from scarbook.cli.running.shell import Reply, Shell
from scarbook.domain.text.control_characters import harmless
from scarbook.domain.text.english import counted
from scarbook.domain.text.lines import Line, Styled
from scarbook.grammar.options import Anyone, Gm, Players
from scarbook.grammar.verbs import Section, WrongUsage, command
from scarbook.store.urls import path_of


class Format(StrEnum):
    MD = "md"
    HTML = "html"
    DISCORD = "discord"


_BY_SUFFIX = {".md": Format.MD, ".html": Format.HTML, ".htm": Format.HTML}

ForPlayers = Annotated[
    bool, typer.Option("--players", help="Leave out what players may not see. The default.")
]
Secrets = Annotated[bool, typer.Option("--secrets", help="The GM's own copy, with everything.")]


def _check_whose(shell: Shell, *, players: bool, secrets: bool) -> None:
    if players and secrets:
        raise WrongUsage("--players leaves out what --secrets puts in. Give one of them.")
    if secrets:
        shell.campaign.sitting.actor.check_is_gm()


@command("recap", Section.READING, "recap 3 --format discord")
def recap(
    shell: Shell,
    session: Annotated[int | None, typer.Argument(metavar="[SESSION]")] = None,
    all: Annotated[bool, typer.Option("--all", help="The whole campaign's chronicle.")] = False,
    short: Annotated[
        bool, typer.Option("--short", help='The "previously on", in one Discord message.')
    ] = False,
    format: Annotated[
        Format | None,
        typer.Option(
            case_sensitive=False,
            help="By default md; discord for --short; html for --out FILE.html.",
        ),
    ] = None,
    gm: Gm = None,
    players: ForPlayers = False,
    secrets: Secrets = False,
    out: Out = None,
) -> Reply:
    """Tell the story of a game session.

    SESSION is its number; by default, the latest. It is the players', unless you add --secrets.
    """
    from scarbook.documents import discord, markdown

    if all and session is not None:
        raise WrongUsage("--all is every session. Give either SESSION or --all.")
    _check_whose(shell, players=players, secrets=secrets)
    story = shell.campaign.recap(session, all=all, secrets=secrets, gm=gm, short=short)
    data = app.as_json(story) if shell.json else {}
    format = format or _BY_SUFFIX.get(PurePath(out or "").suffix.lower())
    document: Document
    match format or (Format.DISCORD if short else Format.MD):
        case Format.MD:
            document = markdown.document(markdown.Markdown().recap(story))
        case Format.DISCORD:
            data["messages"] = discord.messages(story)
            document = discord.transcript(data["messages"])
        case Format.HTML:
            from scarbook.documents.html.pages import recap_html

            document = map(harmless, recap_html(story))
    return send(shell, document, out, data)


@command("export sheets", Section.READING, "export sheets --out sheets.html")
def export_sheets(
    shell: Shell,
    who: Anyone = None,
    all: Annotated[bool, typer.Option("--all", help="The dead and the retired too.")] = False,
    players: ForPlayers = False,
    secrets: Secrets = False,
    out: Out = None,
) -> Reply:
    """Write a printable HTML sheet for everyone in play, or for WHO.

    They are the players', unless you add --secrets.
    """
    from scarbook.app.reading.sheets import sheets
    from scarbook.documents.html.pages import sheets_html

    _check_whose(shell, players=players, secrets=secrets)
    found = shell.read(lambda reader: sheets(reader, who, all=all), not secrets)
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

    They hold your secrets, unless you add --players, and so are never written over the players'.
    Run it again to bring them up to date. A note that you wrote or edited is left as it is.
    """
    from scarbook.documents.vault import folder
    from scarbook.documents.vault import notes as vault_notes

    if out is not None and (out.strip() in ("", "-") or "\0" in out):
        raise WrongUsage("A vault is a folder, so --out needs the name of one.")
    notes, title = shell.read(lambda reader: (vault_notes.notes(reader), reader.name), players)
    name = folder.safe_name(title)
    default = f"{name} players' vault" if players else f"{name} vault"
    done = folder.update(path_of(default if out is None else out), name, notes, players=players)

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
        if done.dead_links:
            yield Styled("These links, in notes of yours, lead to notes that are gone:", "yellow")
            yield from (f"  {each.note}: {each.link}" for each in done.dead_links)

    return Reply(done, text)
