"""The dice so far: statistics, and every roll for a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from scarbook.cli.output.console import Console
from scarbook.cli.output.files import Out, send
from scarbook.cli.running.shell import Reply, Shell
from scarbook.domain.text.lines import Line
from scarbook.grammar.options import Anyone, Players
from scarbook.grammar.verbs import Section, command

if TYPE_CHECKING:
    from scarbook.app.reading.stats import Stats

_KEY = "Luck is in standard deviations, in their favour. Fair dice stay within 2, 19 times in 20."


@command("stats", Section.READING, "stats mara")
def stats(
    shell: Shell,
    who: Anyone = None,
    session: Annotated[int | None, typer.Option(metavar="N", help="One game session.")] = None,
    players: Players = False,
) -> Reply:
    """Show luck, and the hits dealt, taken and stopped.

    With WHO, it also shows each kind of roll, typed and rolled apart.
    """
    found = shell.campaign.stats(who, session=session, players=players)

    def text() -> Iterator[Line]:
        if not found:
            yield "No one has rolled or been hit yet."
            return
        yield from _summary(shell.console, found)
        if who is not None and found[0].rolls:
            yield ""
            yield from _rolls(shell.console, found[0])
        if any(each.luck is not None for each in found):
            yield _KEY

    return Reply({"combatants": found}, text)


def _summary(console: Console, everyone: Sequence[Stats]) -> list[str]:
    headers = "Who", "Hits dealt", "Taken", "Stopped", "Kills", "Rolls", "Typed", "Luck"
    rows = (
        (
            each.name + ("" if each.alive else " (dead)"),
            *(each.hits_dealt, each.hits_taken, each.hits_stopped, each.kills),
            *(each.rolls, each.typed),
            "?" if any(kind.mean is None for kind in each.by_purpose) else _luck(each.luck),
        )
        for each in everyone
    )
    return console.table(headers, rows)


def _rolls(console: Console, who: Stats) -> list[str]:
    rows = (
        (each.purpose, each.source, each.rolls, "?", "?", "?")
        if each.mean is None
        else (
            *(each.purpose, each.source, each.rolls),
            *(f"{each.mean:.2f}", f"{each.expected:.2f}", _luck(each.luck)),
        )
        for each in who.by_purpose
    )
    return console.table(("Roll", "Source", "Count", "Mean", "Expected", "Luck"), rows)


def _luck(luck: float | None) -> str:
    if luck is None:
        return ""
    shown = round(luck, 1) + 0.0
    word = "lucky" if shown > 0 else "unlucky"
    verdict = "about average" if abs(shown) < 1 else word if abs(shown) < 2 else f"very {word}"
    return f"{shown:+.1f} {verdict}"


@command("export rolls", Section.READING, "export rolls --out rolls.csv")
def export_rolls(shell: Shell, out: Out = None, players: Players = False) -> Reply:
    """Write every roll that stands as CSV."""
    from scarbook.app.reading.rolls import rolls_csv

    return shell.read(lambda reader: send(shell, rolls_csv(reader), out), players)
