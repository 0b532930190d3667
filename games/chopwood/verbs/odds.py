"""The odds of a duel, a round or a hit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from scarbook.cli.output.console import Console
from scarbook.cli.running.shell import Reply, Shell
from scarbook.documents.text import odds as shared
from scarbook.documents.text.odds import Question, indented
from scarbook.domain.text.english import listed, percent
from scarbook.domain.text.lines import Line, Styled
from scarbook.games.chopwood.verbs.attacks import ROLL_AND_WORDS
from scarbook.grammar.verbs import Section, command
from scarbook.grammar.words import clauses, is_number

if TYPE_CHECKING:
    from scarbook.app.chopwood_odds import Advice, HitOdds, PartOdds, RoundOdds

# Where the part stands in each command's clauses.
WORDS = {word for each in ROLL_AND_WORDS for word in each.words}
_PLACE_OF_PART = {"duel": 1, "round": 2, "hit": 1}


@command("odds", Section.READING, "odds duel mara head, thug1 torso", wraps=True)
def odds(shell: Shell, words: Question) -> Reply:
    """Show the odds of a duel, round or hit, and the best aim.

    They are for the combatants as they stand, and nothing is stored. A die that you type stays
    fixed, and a part that you leave out is the best one: `odds duel mara, thug1`.

    `odds d4 d20` compares two Fight Dice, and needs no campaign.
    """
    from scarbook.app.chopwood_odds import HitOdds, RoundOdds

    words = shared.question(shell, words)
    if shared.is_about_dice(words):
        return shared.dice_reply(words)
    found = shared.ask(shell, _with_parts(words))
    assert isinstance(found, HitOdds)
    if isinstance(found, RoundOdds):
        return Reply(found, lambda: _round_lines(shell.console, found))
    return Reply(found, lambda: _blow_lines(shell.console, found))


def _with_parts(words: Sequence[str]) -> Sequence[str]:
    """The command, with a stand-in for each part that was left out."""
    from scarbook.app.chopwood_odds import BEST_PART

    name = words[0]
    if name.lower() not in _PLACE_OF_PART:
        return words
    if words[1:2] == ["--again"]:
        return [*_with_parts([name, *words[2:]]), "--again"]
    rest = list(takewhile(lambda word: not word.startswith("--"), words[1:]))
    place = _PLACE_OF_PART[name.lower()]
    # A lone word may be a name with a space in it, which `clauses` would split.
    found = [rest] if name.lower() == "hit" else clauses(rest)
    if name.lower() == "duel" and list(map(len, found)) == [2]:
        found = [[who] for who in found[0]]
    filled: list[str] = []
    for clause in found:
        after = clause[place:]
        if len(clause) >= place and (not after or is_number(after[0]) or after[0].lower() in WORDS):
            clause = [*clause[:place], BEST_PART, *after]
        filled += [",", *clause] if filled else clause
    return [name, *filled, *words[1 + len(rest) :]]


def _blow_lines(console: Console, odds: HitOdds) -> Iterator[Line]:
    yield from shared.opening_lines(odds)
    yield from shared.fate_lines(odds)
    for advice in odds.aims:
        how = "" if advice.exact else f" (simulated {advice.trials:,} times a part)"
        yield Styled(f"Best aim at {_target(advice)}: {listed(advice.best, 'or')}{how}.", bold=True)
        cells = (
            (
                each.part,
                percent(each.wounds),
                percent(each.kills),
                _hits_to_kill(each),
                ", ".join(each.then),
            )
            for each in advice.parts
        )
        headers = "Part", "A hit wounds", "A hit kills", "Mean hits to kill", "Then aim at"
        yield from indented(console.table(headers, cells))
    yield from shared.closing_lines(odds, "To the death")


def _round_lines(console: Console, odds: RoundOdds) -> Iterator[Line]:
    yield from shared.opening_lines(odds)
    best = {advice.target: advice for advice in reversed(odds.aims)}
    fighters = []
    for fate in odds.combatants:
        unhurt = fate.outcomes.get("unhurt", 0 * fate.dies)
        wounded = sum(chance for what, chance in fate.outcomes.items() if "wound" in what)
        aim = _in_brief(best[fate.name]) if fate.name in best else ""
        fighters.append((fate.name, *map(percent, (unhurt, wounded, fate.dies)), aim))
    yield ""
    yield from console.table(("Who", "Unhurt", "Wounded", "Dies", "Best aim at them"), fighters)
    ends = [e for e in odds.attacks[0].outcomes if any(each.outcomes[e] for each in odds.attacks)]
    attacks = (
        (f"{each.who} at {each.target}'s {each.part}", *(percent(each.outcomes[e]) for e in ends))
        for each in odds.attacks
    )
    yield ""
    yield from console.table(("Attack", *map(str.capitalize, ends)), attacks)
    yield from odds.notes


def _target(advice: Advice) -> str:
    manner = " with no save" if advice.no_save else ", striking through" if advice.through else ""
    return advice.target + manner


def _in_brief(advice: Advice) -> str:
    return f"{listed(advice.best, 'or')} ({_hits_to_kill(advice.parts[0])} hits to kill)"


def _hits_to_kill(part: PartOdds) -> str:
    error = f" +/- {part.hits_to_kill_error:.1f}" if part.hits_to_kill_error else ""
    return f"{float(part.hits_to_kill):.1f}{error}"
