"""Bringing in a roster from the console, once the GM has seen who is in it."""

from collections.abc import Sequence
from io import BytesIO

from scarbook.app import Campaign, Refusal
from scarbook.app.rulings.roster_preview import read_roster
from scarbook.web.console.grammar import Grammar
from scarbook.web.console.questions import Question, Questions
from scarbook.web.console.tap import Tap
from scarbook.web.console.wording import in_the_consoles_words

_MOST_SHOWN = 500


def import_roster(
    tap: Tap, campaign: Campaign, grammar: Grammar, questions: Questions
) -> Sequence[str]:
    notices, name_column = list[str](), tap.name_column or None
    roster = read_roster(
        BytesIO(tap.data),
        tap.name,
        campaign.system,
        notices.append,
        default=tap.kind,
        name_column=name_column,
    )
    skip, sides = roster.choices(tap.ticked, tap.sides)
    rows = roster.rows()
    shown = {
        "notices": notices,
        "report": roster.report,
        "rows": rows[:_MOST_SHOWN],
        "not_shown": len(rows[_MOST_SHOWN:]),
        "skip": skip,
        "sides": sides,
    }
    try:
        command = roster.command(skip, sides)
        preview = campaign.preview_roster(command)
    except Refusal as refusal:
        if not (rows or roster.report.headings):
            raise
        problem = [in_the_consoles_words(e, player=False) for e in str(refusal).splitlines()]
        raise Question("roster", tap=tap, problem=problem, **shown) from None
    # The rows are their own preview, so a tick or a side needs no second look.
    questions.confirm("roster", [each.name for each in rows], outcome=preview, **shown)
    words = [
        *("import", "roster", tap.name),
        *([f"--{tap.kind}"] if tap.kind else []),
        *(["--name-column", name_column] if name_column else []),
        *(word for name in skip for word in ("--skip", name)),
        *(word for name, side in sides.items() for word in ("--side", f"{name}={side}")),
    ]
    return campaign.rule(command, typed=grammar.join(words)).lines
