"""What each game's `odds` command shares: taking the question, and showing chances."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from scarbook.cli.running.shell import Reply, Shell
from scarbook.domain.text.english import percent, quoted
from scarbook.domain.text.lines import Line, Styled
from scarbook.grammar.verbs import WrongUsage
from scarbook.grammar.words import split_line

if TYPE_CHECKING:
    from scarbook.app.reading.odds import Chance, Figures, Odds

Question = Annotated[list[str], typer.Argument(metavar="COMMAND...", show_default=False)]

_DIE = re.compile(r"\d*d?\d+", re.IGNORECASE)
_LONGEST_FRACTION = 9


def question(shell: Shell, words: Sequence[str]) -> list[str]:
    """The words after `odds`, without --json, which may stand anywhere among them."""
    shell.json = shell.json or "--json" in words
    asked = [word for word in words if word != "--json"]
    asked = split_line(asked[0]) if len(asked) == 1 else asked
    if not asked:
        raise WrongUsage("Odds of what? Give a command, or two dice: `odds d4 d20`.")
    return asked


def is_about_dice(words: Sequence[str]) -> bool:
    return _DIE.fullmatch(words[0].rstrip(",")) is not None


def dice_reply(words: Sequence[str]) -> Reply:
    from scarbook.app.chopwood_odds import dice_odds

    dice = [w for w in " ".join(words).lower().replace(",", " ").split() if w not in ("v", "vs")]
    if len(dice) != 2:
        raise WrongUsage(f"{quoted(' '.join(words))} is not two dice. Write `odds d4 d20`.")
    found = dice_odds(*dice)
    chances = {
        "Wins outright": found.win,
        "Ties, and both hit": found.tie,
        "So lands a hit": found.hit,
    }
    one, other = (f"d{die.rpartition('d')[2]}" for die in dice)
    return Reply(found, lambda: [Styled(f"{one} against {other}", bold=True), *rows(chances)])


def plain_reply(shell: Shell, words: Sequence[str], to_the_finish: str) -> Reply:
    words = question(shell, words)
    if is_about_dice(words):
        return dice_reply(words)
    found = ask(shell, words)
    return Reply(
        found,
        lambda: [
            *opening_lines(found),
            *fate_lines(found),
            *closing_lines(found, to_the_finish),
        ],
    )


def ask(shell: Shell, words: Sequence[str]) -> Odds:
    asked = shell.parse_ruling(words)
    return shell.campaign.odds(asked.command, fight=asked.fight)


def rows(chances: Mapping[str, Chance]) -> Iterator[str]:
    """A chance a line, with its fraction if that is short enough to mean something."""
    width = max(map(len, chances))
    for outcome, chance in chances.items():
        exact = "" if isinstance(chance, float) or chance in (0, 1) else str(chance)
        fraction = exact if len(exact) <= _LONGEST_FRACTION else ""
        yield f"  {outcome:<{width}}  {percent(chance):>6}  {fraction}".rstrip()


def precision(figures: Figures) -> str:
    if figures.trials is None:
        return "exact" if figures.exact else "exact but for rounding"
    return (
        f"simulated {figures.trials:,} times; "
        f"each chance is within {figures.error * 100:.1f} points, 19 times in 20"
    )


def opening_lines(odds: Odds) -> Iterator[Line]:
    yield Styled(f"{odds.question.removesuffix('.')} ({precision(odds)}).", bold=True)
    yield from rows(odds.outcomes)


def fate_lines(odds: Odds) -> Iterator[Line]:
    for fate in odds.combatants:
        risk = f"dies {percent(fate.dies)} of the time" if fate.dies else "can't die of this"
        yield Styled(f"{fate.name} {risk}." if fate.dies or odds.exact else fate.name, bold=True)
        yield from rows(fate.outcomes)


def closing_lines(odds: Odds, heading: str) -> Iterator[Line]:
    for each in odds.to_the_finish:
        title = heading if each is odds.to_the_finish[0] else "With the best aims"
        yield Styled(f"{title}: {each.assuming} ({precision(each)}).", bold=True)
        both = {"Both drop": each.both_drop} if each.both_drop else {}
        yield from rows({f"{name} wins": chance for name, chance in each.wins.items()} | both)
        yield f"  It takes {float(each.exchanges):.1f} exchanges on average."
    yield from odds.notes


def indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)
