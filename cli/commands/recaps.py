"""What is written as a folder: the chronicle, and notes for an Obsidian vault."""

from collections.abc import Iterator
from typing import Annotated

import typer

from scarbook.app.local.paths import folder_to_write
from scarbook.app.requests.exports import PlayersByDefault, Secrets, check_one_audience
from scarbook.cli.running.shell import Shell
from scarbook.documents.folders import Update
from scarbook.documents.vault import folder, notes
from scarbook.domain.text.english import counted
from scarbook.domain.text.lines import Line, Styled
from scarbook.grammar.options import Players
from scarbook.grammar.verbs import Section, command

Out = Annotated[
    str | None,
    typer.Option("--out", metavar="PATH", help="The folder; by default, a new one here."),
]
_MOST_LISTED = 20


@command("chronicle", Section.READING, "chronicle --out site")
def chronicle(
    shell: Shell,
    out: Out = None,
    players: PlayersByDefault = False,
    secrets: Secrets = False,
) -> None:
    """Write the campaign as a web site that needs no server, for players to read.

    Open its index.html, or put the folder on any static host. Run it again to bring the site up to
    date. A file that you wrote or edited is left as it is.
    """
    from scarbook.documents.chronicle.site import site_of  # HTML's modules are slow to load.

    check_one_audience(players=players, secrets=secrets)
    chosen = None if out is None else folder_to_write(out, "chronicle")
    with shell.console.progress("Writing") as progress:
        site = site_of(shell.campaign, secrets=secrets, progress=progress)
    default = f"{folder.safe_name(site.title)} chronicle" + " with secrets" * secrets
    done = site.write(chosen or folder_to_write(default, "chronicle"))
    whose = "It holds your secrets." if secrets else "It has only what players know."
    last = f"Open index.html there. {whose}"
    shell.show(done, [*_what_was_done(done, "file", players=not secrets), last])


@command("export vault", Section.READING, "export vault --out Obsidian/Marsh")
def export_vault(shell: Shell, players: Players = False, out: Out = None) -> None:
    """Write linked Obsidian notes, for each game session and everyone who has a name.

    They hold your secrets, unless you add --players, and so are never written over the players'.
    Run it again to bring them up to date. A note that you wrote or edited is left as it is.
    """
    made, title = shell.campaign.query(lambda now: (notes.notes(now), now.name), players=players)
    name = folder.safe_name(title)
    default = f"{name} players' vault" if players else f"{name} vault"
    path = folder_to_write(default if out is None else out, "vault")
    done = folder.update(path, name, made, players=players)
    lines = list(_what_was_done(done, "note", players=players))
    if done.dead_links:
        lines.append(
            Styled("These links, in notes of yours, lead to notes that are gone:", "yellow")
        )
        lines += (f"  {each.note}: {each.link}" for each in done.dead_links)
    shell.show(done, lines)


def _what_was_done(done: Update, unit: str, *, players: bool) -> Iterator[Line]:
    same = f" {len(done.unchanged)} needed no change." if done.unchanged else ""
    yield f"Wrote {counted(len(done.written), unit)} to {done.path}.{same}"
    if done.removed:
        yield "Removed, being out of date and unedited:"
        yield from (f"  {each}" for each in done.removed[:_MOST_LISTED])
        if rest := done.removed[_MOST_LISTED:]:
            yield f"  and {len(rest)} more"
    if done.kept:
        yield Styled("Left as they are, because you wrote or edited them:", "yellow")
        yield from (f"  {each}" for each in done.kept)
        if players:
            yield Styled("Read those for secrets before you share the folder.", "yellow")
