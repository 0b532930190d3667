"""Notes, which are read as Markdown, with what Obsidian adds to it."""

import re
from collections.abc import Iterator
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token

from scarbook.app.rosters.shapes import Heading, Line, Row, Shape, Table, Unread, check_size
from scarbook.domain.shared.roster_import import Place

# In plain notes an indent is no code, a rule makes no heading, and "[PC]: yes" is no link.
_PARSER = MarkdownIt("js-default").disable(["code", "lheading", "reference", "strikethrough"])
_ASIDES = {
    "the front matter": r"\A---\n(?!(?:(?!---).*\n)*?(?i:name):)[\w -]+:(?:.*\n)+?---$",
    "a comment": r"(?s:%%.{0,5000}?%%|<!--.{0,5000}?-->)",
    "a picture": r"!\[\[[^\]\n]{0,500}\]\]|!\[[^\]\n]{0,500}\]\([^)\n]{0,500}\)",
}
TABLE_RULE = re.compile(r"(?m)^[ >]*\|? ?:?-+:? ?\|")
# A link to a heading stays as it is, to be flagged: [[Mara#Stats]] and [[Foes#Orc]] look alike.
_WIKILINK = re.compile(r"\[\[(?:[^\[\]\n]{0,300}\||[^\[\]\n#]{0,300}/)?([^\[\]\n#|]{1,300})\]\]")
_BULLET = re.compile(r"[-•·‣◦–—>]|[*+] |\d{1,9}[.)] ")
_LEAD = re.compile(r"^(?:[-•·‣◦–—] ?|\d{1,5}[.)] )?(?:\[[ xX]\] |\[!\w+\][+-]? ?)?")
_BREAK = re.compile(r"\n|<br ?/?>", re.IGNORECASE)


def markdown_shapes(text: str) -> Iterator[Shape]:
    for what, pattern in _ASIDES.items():
        if re.search(pattern, text, re.MULTILINE):
            yield Unread(f"{what}.")
            text = re.sub(pattern, lambda it: "\n" * it[0].count("\n"), text, flags=re.MULTILINE)
    text = _WIKILINK.sub(r"\1", text)
    source, tokens = ["", *text.expandtabs(4).split("\n")], _PARSER.parse(text)
    # Past its own limit, the parser drops what is nested.
    check_size(max((each.level for each in tokens), default=0) // 2, 40, "levels of indent")
    rows: list[Row] = []
    for before, token in zip([*tokens[-1:], *tokens], tokens, strict=False):
        place = Place("Line", token.map[0] + 1 if token.map else 0)
        if token.type == "tr_open":
            rows.append(Row(place, []))
        elif token.type == "tr_close":
            # Markdown drops the cells that go beyond the last heading.
            rows[-1].cells.extend(_cells(source[rows[-1].place.number])[len(rows[-1].cells) :])
        elif token.type == "table_close":
            yield Table([row for row in rows if any(row.cells)])
            rows = []
        elif token.type == "fence":
            yield Unread(f"{str(place).lower()}, a block of code.")
        elif token.type == "inline" and rows:
            rows[-1].cells.append(_BREAK.sub("\n", _plain(token)).strip())
        elif token.type == "inline" and before.type == "heading_open":
            yield Heading(place, " ".join(_plain(token).split()), len(before.markup))
        elif token.type == "inline":
            yield from _paragraph(_plain(token), place.number, source)


def _plain(inline: Token) -> str:
    """Without its markup. A lone star marks a lethal part, unless two set off a name or a label."""
    text = "".join(
        "\n" if "break" in each.type else "*" if each.markup == "*" else each.content
        for each in inline.children or ()
    )
    return re.sub(r"(?m)^(\[.\] )?\*([^*,\n]+)\*(?!, ?[a-z]{3}|, ?\*)", r"\1\2", text)


def _cells(line: str) -> list[str]:
    inner = line.strip("> ").removeprefix("|").removesuffix("|")
    return [_BREAK.sub("\n", each).strip() for each in re.split(r"(?<!\\)\|", inner)]


def _paragraph(text: str, first: int, source: list[str]) -> Iterator[Shape]:
    """A table whose rule is missing, or of the wrong width, is none to Markdown."""
    bar = re.compile(r"\|" if TABLE_RULE.search(text) else r"^\|")
    lines = enumerate(text.split("\n"), first)
    for is_table, run in groupby(lines, key=lambda line: bool(bar.search(line[1]))):
        if is_table:
            rows = (Row(Place("Line", number), _cells(words)) for number, words in run)
            yield Table([row for row in rows if "".join(row.cells).strip("-: ")])
        else:
            yield from (each for number, words in run for each in _lines(words, number, source))


def _lines(words: str, number: int, source: list[str]) -> Iterator[Shape]:
    place, typed = Place("Line", number), source[min(number, len(source) - 1)]
    depth = len(typed) - len(typed.lstrip()) + bool(_BULLET.match(typed.lstrip()))
    apart = not any(map(str.isalnum, source[min(number, len(source)) - 1]))
    for index, each in enumerate(_BREAK.split(words)):
        text = _LEAD.sub("", " ".join(each.split()))
        if text.startswith("#"):
            yield Heading(place, text.lstrip("# "))
        elif text.strip("-=_*~+|:.` "):
            yield Line(place, text, depth, apart and not index)
