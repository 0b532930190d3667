"""From a file's bytes to the command that imports it."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePath

from scarbook.app.decoding import guess_notice, is_text, not_text, open_text, read_text
from scarbook.app.games import find_game, load_rules
from scarbook.app.rosters import shapes
from scarbook.app.rosters.delimited import csv_shapes, separator_of
from scarbook.app.rosters.markdown import TABLE_RULE, markdown_shapes
from scarbook.app.rosters.notes import read_line
from scarbook.app.rosters.other_formats import is_workbook, refuse_other_formats
from scarbook.app.rosters.outline import Entry, Outline
from scarbook.app.rosters.recruits import Recruits
from scarbook.app.rosters.report import Report, abridged
from scarbook.app.rosters.shapes import Shape, bad_file
from scarbook.app.rosters.tables import Tables, read_record
from scarbook.app.rosters.toml import looks_like_toml, toml_shapes
from scarbook.app.rosters.vocabulary import Vocabulary
from scarbook.app.rosters.workbooks import workbook_shapes
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.roster_import import Fault, ImportRoster
from scarbook.domain.text.english import listed

_LONGEST_LINE = 20_000
_PASTED = re.compile(r"(?m)^```(\w*) *$((?:\n(?!```).*)*+\n?)(?:``` *$|\Z)")
_PLAIN = ("", "text", "txt", "csv", "tsv", "toml", "md", "markdown")


def read_roster(
    data: bytes,
    source: str,
    system: str,
    notify: Callable[[str], object],
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    default: str | None = None,
) -> ImportRoster:
    """`source` is the file's name. Bad cells are refused when the command is ruled."""
    if len(data) > shapes.LARGEST_ROSTER:
        raise bad_file(f"{source} is over 10 MB, the most that a roster may be. Split it.")
    command = importer(system)
    words = Vocabulary(command.columns)
    found: Iterable[Shape]
    if is_workbook(data):
        found = workbook_shapes(data, source, sheet)
    elif sheet is not None:
        raise bad_file(f"{source} is no workbook, so has no sheets. Leave out --sheet.")
    else:
        refuse_other_formats(data, source)
        file = open_text([data], encoding)
        if not is_text(text := read_text(file, source)):
            raise not_text(source)
        if not encoding and (notice := guess_notice(text, file.encoding, source)):
            notify(notice)
        found = _shapes_of(text, source, words)
    report = Report()
    recruits = Recruits(words, report).of(_people(found, Outline(words, report)), default)
    if not recruits and not report.faults:
        raise bad_file(
            f"{source} has no one in it, or no header row with a `name` column. The other columns "
            f"are {listed(each.name for each in words.columns[1:])}."
            + "".join(f"\nNot read: {each}" for each in report.unread[:5])
        )
    unread, remarks = abridged(report.unread), abridged(report.remarks)
    return command.model_validate(
        {"recruits": recruits, "unread": unread, "remarks": remarks, "faults": report.faults}
    )


def importer(system: str) -> type[ImportRoster]:
    for cls in load_rules(system).messages:
        if issubclass(cls, ImportRoster):
            return cls
    raise Refusal(f"{find_game(system).title} has no rosters. `run` a script of `add` lines.")


def _shapes_of(text: str, source: str, words: Vocabulary) -> Iterable[Shape]:
    """The name decides the format. If it is no help, the content does."""
    suffix = PurePath(source).suffix.lower()
    text = text.removeprefix("\ufeff").replace("\xa0", " ").rstrip("\x1a")
    is_csv = suffix in (".csv", ".tsv")
    if not is_csv or text.lstrip().startswith("```"):
        text = _PASTED.sub(lambda it: it[2] if it[1] in _PLAIN else it[0], text)
    if suffix == ".toml" or (not is_csv and looks_like_toml(text)):
        return toml_shapes(text, source, words)
    separator = separator_of(text, words, is_csv=is_csv)
    if separator and (is_csv or not TABLE_RULE.search(text)):
        return csv_shapes(text, separator)
    lines = [len(each) for each in text.split("\n") if each.strip()]
    shapes.check_size(len(lines), shapes.MOST_LINES, "lines")
    shapes.check_size(max(lines, default=0), _LONGEST_LINE, "characters in a line")
    return markdown_shapes(text)


def _people(found: Iterable[Shape], outline: Outline) -> list[Entry]:
    tables = Tables(outline)
    for shape in found:
        match shape:
            case shapes.Folder():
                outline.enter(shape)
            case shapes.Heading():
                outline.head(*shape)
            case shapes.Line():
                read_line(outline, shape)
            case shapes.Table(rows):
                tables.read(rows)
            case shapes.Record():
                read_record(outline, shape)
            case shapes.Unread(what):
                outline.report.unread.append(what)
            case Fault():
                outline.report.refuse(*shape)
    tables.leave_out_things()
    return outline.people()
