"""Help: the everyday commands, those of one topic, or all about one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from typer._click.formatting import HelpFormatter

from scarbook.grammar.params import Kind, spellings, usage
from scarbook.grammar.verbs import Section, Verb

TOPICS = {section.name.lower(): section for section in Section}
_FIRST = ("init", "open", "play", "session start", "add", "fight")
_LAST = ("end", "heal", "status", "log", "undo", "recap")
"""The everyday commands, in an evening's order. Between these come the game's own for a fight."""
_FEW = 50
"""So few are all listed, as a player's are."""


@dataclass(frozen=True)
class Entry:
    name: str
    topic: str
    summary: str
    example: str


@dataclass(frozen=True)
class Help:
    """What `help` and `--help` give. It needs no campaign, so it is no request."""

    commands: tuple[Entry, ...]
    lines: tuple[str, ...]


def overview(verbs: Sequence[Verb]) -> Help:
    if len(verbs) <= _FEW:
        return listing(verbs)
    by_name = {verb.name: verb for verb in verbs}
    own = (v.name for v in verbs if v.takes_fight and (v.alias or v.section is Section.ATTACKS))
    everyday = [by_name[name] for name in (*_FIRST, *own, *_LAST) if name in by_name]
    page = HelpFormatter()
    with page.section("Everyday commands"):
        page.write_dl([(verb.name, verb.summary) for verb in everyday])
    with page.section("The rest, by `help TOPIC`"):
        rest = [verb for verb in verbs if verb not in everyday]
        names = {
            topic: dict.fromkeys(verb.name.split()[0] for verb in rest if verb.section is section)
            for topic, section in TOPICS.items()
        }
        page.write_dl([(topic, ", ".join(each)) for topic, each in names.items() if each])
    page.write_paragraph()
    page.write_text("`help COMMAND` explains one, with an example. `help all` lists them all.")
    return _help(everyday, page)


def listing(verbs: Sequence[Verb]) -> Help:
    page = HelpFormatter()
    for section in Section:
        if rows := [(verb.name, verb.summary) for verb in verbs if verb.section is section]:
            with page.section(section.value):
                page.write_dl(rows)
    if not verbs:
        page.write_text("None of those commands can be used here.")
    return _help(verbs, page)


def explained(verb: Verb, width: int | None = None) -> Help:
    page, params = HelpFormatter(width=width), verb.all_params
    page.write_usage(f"scarbook {verb.name}", f"[OPTIONS] {usage(params)}".strip())
    page.write_paragraph()
    with page.indentation():
        page.write_text(verb.description)
    with_clauses = (each for param in params for each in (param, *param.params))
    keywords = spellings(each for each in with_clauses if each.is_keyword)
    options = spellings(
        replace(each, help=f"{each.help} By default {each.default}.".strip())
        if each.default and each.kind is not Kind.FLAG
        else each
        for each in params
        if each.is_option
    )
    for title, rows in (("Words", keywords), ("Options", options)):
        if rows:
            with page.section(title):
                page.write_dl(list(rows.items()))
    with page.section("Example"):
        page.write(f"  scarbook {verb.example}\n")
    return _help([verb], page)


def _help(verbs: Iterable[Verb], page: HelpFormatter) -> Help:
    entries = (Entry(v.name, v.section.name.lower(), v.summary, v.example) for v in verbs)
    return Help(tuple(entries), tuple(map(str.rstrip, page.getvalue().splitlines())))
