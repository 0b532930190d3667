"""The line above the prompt: where the campaign stands, and whom one more wound can kill."""

from collections.abc import Iterator

from scarbook.app import Status
from scarbook.cli.output.console import Styled
from scarbook.cli.prompt.vocabulary import Vocabulary

_MOST_NAMED = 10


def status_line(status: Status, vocabulary: Vocabulary, *, physical: bool) -> Iterator[Styled]:
    fight, fighting = status.fight, set[str]()
    where = "No fight"
    if fight:
        sides = [[m.id for m in side.members if m.alive and not m.fled] for side in fight.sides]
        fighting = {id for side in sides for id in side}
        where = f"{fight.name}: {' against '.join(str(len(side)) for side in sides)}"
    facts = [
        where,
        status.ruling and f"#{status.ruling}",
        status.branch != "main" and f"branch {status.branch}",
        f"dice {'physical' if physical else 'auto'}",
    ]
    yield Styled(" | ".join(fact for fact in facts if fact))
    yield from (Styled(line) for line in (fight.situation if fight else ()))
    in_order = sorted(status.combatants, key=lambda who: (who.id not in fighting, not who.pc))
    if names := list(filter(None, map(vocabulary.at_risk, in_order))):
        more = f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
        yield Styled(f"One wound from death: {', '.join(names[:_MOST_NAMED])}{more}", "red")
