"""Duels, rounds and hits, and the words that describe an attack."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated, Any

import typer

from scarbook.app import Command, chopwood
from scarbook.cli.running.correcting import Branch, Correcting, Drop, DryRun, Mend, Reason
from scarbook.cli.running.shell import Reply, Shell
from scarbook.domain.text.english import listed, quoted
from scarbook.grammar.options import RulingNumber, Yes
from scarbook.grammar.verbs import Section, WrongUsage, command, ruling
from scarbook.grammar.words import IN_POWERSHELL, clauses, is_number, number

# Each word's field, and what it takes: a name, a signed number, or a value of its own.
_NAME, _PLUS, _MINUS = object(), object(), object()
WORDS: dict[str, tuple[str, object]] = {
    "with": ("limb", _NAME),
    "through": ("through", True),
    "save": ("save", _PLUS),
    "instinct": ("instinct", _PLUS),
    "on": ("on", _NAME),
    "by": ("by", _NAME),
    "mishap": ("manner", "mishap"),
    "ploy": ("manner", "ploy"),
    "plus": ("modifier", _PLUS),
    "minus": ("modifier", _MINUS),
    "no-save": ("no_save", True),
}
_NEEDS_A_ROLLER = ("roll", "limb", "modifier")


def _fields(words: Sequence[str], leading: Sequence[str], usage: str) -> dict[str, Any]:
    """An attack's fields, from the names that lead it, then its roll and its words."""
    if len(words) < len(leading):
        raise WrongUsage(f"{quoted(' '.join(words))} is too short. Write {usage}.")
    fields: dict[str, Any] = dict(zip(leading, words, strict=False))
    rest = list(words[len(leading) :])
    if rest and is_number(rest[0]):
        fields["roll"] = number(rest.pop(0), "A roll")
    while rest:
        word = rest.pop(0)
        if word.lower() not in WORDS:
            raise WrongUsage(
                f"{quoted(word)} is not one of {listed(WORDS, 'or')}. Write {usage}, "
                "with a comma between attacks and double quotes round a name of several words. "
                f"{IN_POWERSHELL}"
            )
        field, value = WORDS[word.lower()]
        if value in (_NAME, _PLUS, _MINUS):
            if not rest:
                raise WrongUsage(f"`{word}` needs {'a name' if value is _NAME else 'a number'}.")
            given, sign = rest.pop(0), -1 if value is _MINUS else 1
            value = given if value is _NAME else sign * number(given, f"`{word}`")
        if field == "modifier":
            value += fields.pop(field, 0)
        if field in fields or {field, *fields} >= {"by", "manner"}:
            raise WrongUsage(f"`{word}` repeats or contradicts an earlier word. Give only one.")
        fields[field] = value
    return fields


@ruling("duel", Section.ATTACKS, "duel mara head 5, thug1 torso 3")
def duel(
    words: Annotated[list[str], typer.Argument(metavar="WHO PART [ROLL] [WORD...], WHO PART ...")],
) -> Command:
    """Two fighters roll. The higher hits, and on a tie both do.

    PART is the opponent's part aimed at. A die that you leave out is rolled for you.

    \b
    WORD is one of:
      with LIMB      the attacking limb; a wound to it cancels the attack in a round
      through        also damage the armour whose save it beats
      save N         the target's armour d6 against this attack
      instinct N     the target's Death Instinct d6
      on PIECE       the piece that pays for a stopped hit
      by ALLY        an ally deals the hit that this fighter's roll won
      mishap, ploy   the loser's blunder, or the winner's plan, deals it
      plus N         add to the Fight Die; minus N takes away
      no-save        skip armour and Death Instinct
    """
    found = clauses(words)
    if len(found) != 2:
        raise WrongUsage(
            f"A duel is two attacks and a comma: `duel mara head 5, thug1 torso 3`. {IN_POWERSHELL}"
        )
    first, second = (
        chopwood.Attack(**_fields(clause, ("who", "part"), "WHO PART [ROLL] [WORD...]"))
        for clause in found
    )
    return chopwood.Duel(first=first, second=second)


@ruling("round", Section.ATTACKS, "round mara thug1 arms 6, thug1-3 jo torso")
def round_(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WHO TARGET PART [ROLL] [WORD...], ...]")
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="The last round, with these attacks changed or added.")
    ] = False,
) -> Command:
    """Everyone rolls, and attacks resolve from the highest down.

    WHO may be a range such as thug1-3, or `party`. A bare `round` repeats the last round's attacks
    that are still possible, with new dice. `duel --help` lists the words.
    """
    usage = "WHO TARGET PART [ROLL] [WORD...]"
    attacks = (_fields(each, ("who", "target", "part"), usage) for each in clauses(words or []))
    return chopwood.Round(
        attacks=tuple(chopwood.Attack(**fields) for fields in attacks), again=again
    )


@command("fix", Section.HISTORY, "fix 41 mara save 2", moves_head=True)
def fix(
    shell: Shell,
    ruling: RulingNumber,
    words: Annotated[list[str], typer.Argument(metavar="WHO [[TARGET] PART] [ROLL] [WORD...]")],
    dry_run: DryRun = False,
    yes: Yes = False,
    mend: Mend = False,
    drop_conflicts: Drop = False,
    branch: Branch = None,
    reason: Reason = None,
) -> Reply:
    """Change one attack of a past duel or round, and only what you type.

    WHO is the attacker: `fix 41 mara 5`, `fix 41 mara thug2 head`. `duel --help` lists the words.
    """
    names = list(
        takewhile(lambda word: not is_number(word) and word.lower() not in WORDS, words[1:])
    )
    leading = ("who", *("target", "part")[max(0, 2 - len(names)) :])
    fields = _fields(words, leading, "WHO [[TARGET] PART] [ROLL] [WORD...]")
    if len(fields) == 1:
        raise WrongUsage("Say what to change, as in `fix 41 mara 5` or `fix 41 mara save 2`.")
    correcting = Correcting(shell, dry_run, yes, mend, drop_conflicts, branch, reason)
    return correcting.settle(
        correcting.preview(shell.campaign.amend, ruling, chopwood.Fix(**fields))
    )


@ruling("hit", Section.ATTACKS, "hit mara legs save 4")
def hit(words: Annotated[list[str], typer.Argument(metavar="TARGET PART [WORD...]")]) -> Command:
    """Land a hit with no roll: a trap, a fall, your say-so.

    TARGET may be a range, or `party`. `duel --help` lists the words.
    """
    fields = _fields(words, ("target", "part"), "TARGET PART [WORD...]")
    if any(field in fields for field in _NEEDS_A_ROLLER):
        raise WrongUsage(
            "A hit has no Fight Die, so it takes no roll, `with`, `plus` or `minus`. "
            "For the armour's d6, say `save N`."
        )
    return chopwood.Hit(**fields)
