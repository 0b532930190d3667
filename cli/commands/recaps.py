"""Notes for an Obsidian vault."""

from collections.abc import Iterator
from typing import Annotated

import typer

from scarbook.app.local.paths import vault_folder
from scarbook.cli.running.shell import Shell
from scarbook.documents.vault import folder, notes
from scarbook.domain.text.english import counted
from scarbook.domain.text.lines import Line, Styled
from scarbook.grammar.options import Players
from scarbook.grammar.verbs import Section, command


@command("export vault", Section.READING, "export vault --out Obsidian/Marsh")
def export_vault(
    shell: Shell,
    players: Players = False,
    out: Annotated[
        str | None,
        typer.Option("--out", metavar="PATH", help="The folder; by default, a new one here."),
    ] = None,
) -> None:
    """Write linked Obsidian notes, one for each combatant and each game session.

    They hold your secrets, unless you add --players, and so are never written over the players'.
    Run it again to bring them up to date. A note that you wrote or edited is left as it is.
    """
    made, title = shell.campaign.query(lambda now: (notes.notes(now), now.name), players=players)
    name = folder.safe_name(title)
    default = f"{name} players' vault" if players else f"{name} vault"
    done = folder.update(vault_folder(default if out is None else out), name, made, players=players)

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

    shell.show(done, text())
