"""Understanding a line of notes: it begins a group, names someone, or is about the one above."""

import re

from scarbook.domain.shared.roster_columns import NAME, is_yes_or_no
from scarbook.rosters.headings import is_group, is_section, kinds, narrowed, said_by, says_gm_only
from scarbook.rosters.outline import IF_SOMEONE, NOTES, Entry, Outline
from scarbook.rosters.shapes import Line
from scarbook.rosters.vocabulary import is_name, is_titled, says_who

_SOMEONE = 'is taken for someone. If it is about the one above, put "Notes:" before it.'
_BETWEEN_PEOPLE = re.compile(r"(?:[,;] (?:and )?|(?<=\)) and )(?![^(]{0,100}\))")


def read_line(outline: Outline, line: Line) -> None:
    if outline.label and line.depth <= outline.label.depth:
        outline.label = None
    if not (_read_heading(outline, line) or _read_list(outline, line) or _read_one(outline, line)):
        outline.tell(line.place, line.text, outline.label.text if outline.label else NOTES)


def _read_heading(outline: Outline, line: Line) -> bool:
    """Such as "Hidden foes", "At the ford:" or "Weapons:"."""
    text, above = line.text.removesuffix(":"), outline.current
    name, marks, _ = outline.words.split(text)
    ends_in_colon = text != line.text
    if is_group(text):
        if marks and not name and not ends_in_colon and _awaits_marks(above, line):
            if above and above.is_someone and not _is_inside(above, line):
                remark = f"is said of {above.name}. If it is a heading, put # before it."
                outline.report.flag(line.place, text, remark)
            return False
    elif says_who(marks) or not (ends_in_colon or is_section(text)):
        if marks or not _is_divider(outline, line):
            return False
    elif above and (_follows(above, line) or (outline.words.column(text) and not kinds(text))):
        outline.label = line._replace(text=text, depth=line.depth - (not ends_in_colon))
        return True
    outline.head(line.place, text)
    return True


def _is_divider(outline: Outline, line: Line) -> bool:
    """Such as "--- GM only below this line ---"."""
    is_remark = outline.words.labelled(line.text)[0] or line.text.endswith(".")
    return line.apart and says_gm_only(line.text) and not is_remark


def _read_list(outline: Outline, line: Line) -> bool:
    """Several on one line: "PCs: Mara, Jo", or "Mara (d6), Jo (d8)"."""
    words, above, heading = outline.words, outline.current, outline.heading
    label, value = words.labelled(line.text)
    # Right under someone, "Enemies: the Guild" is a detail of theirs.
    is_detail = above and above.under is heading and _follows(above, line)
    headed = kinds(label) and not is_yes_or_no(value) and (not is_detail or "PC" in label)
    people = list(map(words.split, _BETWEEN_PEOPLE.split(value if headed else line.text)))
    if not people[0][0] or label.lower() == "player" or outline.label or _is_inside(above, line):
        return False
    if headed:
        outline.head(line.place, label)
    else:
        named = all(name and is_name(name) and not name[0].islower() for name, _, _ in people)
        marked = sum(bool(marks) for _, marks, _ in people)
        if not (named and people[1:]) or marked == 1 or (not marked and above and above.is_someone):
            return False
        outline.report.flag(line.place, line.text, f"is taken for {len(people)} people.")
    for name, marks, rest in people:
        if name:
            outline.open(line.place, name, [])
        for mark in marks:
            outline.give(line.place, *mark)
        outline.tell(line.place, rest)
    outline.heading, outline.current = heading, outline.current if len(people) == 1 else None
    return True


def _read_one(outline: Outline, line: Line) -> bool:
    """Whether the line names someone. If it could be about the one above, it is flagged."""
    words, above, text = outline.words, outline.current, line.text
    opening, *statements = words.statements(text)
    label, value = words.labelled(opening)
    column, inside, follows = words.column(label), _is_inside(above, line), _follows(above, line)
    name, marks, rest = words.split(value if column is NAME else opening)
    if not name or column not in (None, NAME) or (words.recognised(opening) and not marks):
        return False
    if marks and label == name and said_by(label, value)[0]:  # "Status: hidden"
        return False
    if marks and not says_who(marks) and (inside or (follows and label)):  # "Father: dead"
        return False
    if column:  # "Character: brave", under someone who was named in another way
        doubtful = bool(follows and above and above.is_someone and above.label != label)
    elif marks or (statements and is_name(opening)):
        # "Bites for d6.", "- Damage: d6" and "Weapon: axe (d8)" have marks too.
        prose = not is_titled(name) and (inside or text.endswith((".", "!", "?")))
        keyed = follows and name.startswith(f"{label}:")
        if prose or keyed or (inside and label == name):
            return False
        unlike_above = follows and label == name and above and above.label != above.name
        doubtful = bool(inside or unlike_above)
    elif described := _described(outline, line):
        name, rest, statements = described[1], described[2], []
        doubtful = bool(above and above.has_numbers)
    elif label or outline.label or not is_name(text) or (inside and _is_theirs(above, line)):
        return False
    else:
        in_their_block = above and follows and (above.values or inside)
        doubtful = bool(in_their_block or (above and not is_titled(text) and not text.islower()))
    entry = outline.open(line.place, name, marks, rest, line.depth)
    _nest(entry, above)
    entry.label, entry.style = label, line.style
    entry.is_marked |= bool(column)
    for each in statements:
        outline.tell(line.place, each)
    if doubtful:
        outline.report.flag(line.place, name, _SOMEONE)
    return True


def _nest(entry: Entry, above: Entry | None) -> None:
    """A line such as "Ally" or "Ambush (secret)" is the heading of those indented under it."""
    while above and not above.level and above.depth >= entry.depth:
        above = above.within
    if not above or above.level:
        return
    entry.within = above
    entry.kinds |= above.kinds & {"hidden"}
    if not above.values and (above.is_marked or kinds(above.name)):
        entry.kinds = narrowed(narrowed(entry.kinds, above.kinds), kinds(above.name))
        above.leave_out(f"taken for a title. {IF_SOMEONE}")


def _is_inside(above: Entry | None, line: Line) -> bool:
    """Whether it is indented under someone, or under a heading in what is written about them."""
    if above and above.level:
        return above.is_someone or bool(above.under and above.under.is_someone)
    return bool(above and line.depth > above.depth)


def _is_theirs(above: Entry | None, line: Line) -> bool:
    """Whether a few words with no marks, inside someone's entry, can't be another's name."""
    return bool(above and line.depth > above.depth) or not is_titled(line.text)


def _follows(above: Entry | None, line: Line) -> bool:
    return _is_inside(above, line) or bool(above and above.is_someone and not line.apart)


def _awaits_marks(above: Entry | None, line: Line) -> bool:
    """Whether a word such as "Hidden" is about the one above, and no heading."""
    if not above or is_group(above.name):
        return False
    right_under = not line.apart and line.depth == above.depth == 0
    return bool(above.level and above.level > 1) or line.depth > above.depth or right_under


def _described(outline: Outline, line: Line) -> re.Match[str] | None:
    """An item such as "- Mara: a thief", in a list under a heading that says what they are."""
    above, heading = outline.current, outline.heading
    if not (above and heading and is_group(heading.name)):
        return None
    between = ":|,| [-–—]" if line.depth else " [-–—]"
    found = re.fullmatch(rf"(.{{1,80}}?)(?:{between}) (.+)", line.text)
    in_the_list = above is heading or above.depth == line.depth
    return found if found and in_the_list and is_titled(found[1]) else None
