"""Text that begins with a minus is text, and a mistyped option is refused."""

import pytest

from support.table import Table


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("drawback mara arms -1 to climb", {"drawback": "-1 to climb"}),
        ("tag mara -2 to hit --rounds 2", {"text": "-2 to hit", "rounds": 2}),
        ("tag --secret mara -d4 -STR -HP", {"text": "-d4 -STR -HP", "secret": True}),
        ("untag mara -2", {"text": "-2"}),
        ("note -5 crowns for the ferry", {"text": "-5 crowns for the ferry"}),
        ('note "- rope, and a lamp"', {"text": "- rope, and a lamp"}),
        ('note "-hidden door, north wall"', {"text": "-hidden door, north wall"}),
        ("note --- Act Two --- -ish —so", {"text": "--- Act Two --- -ish —so"}),
        ("note He waits -- and lies --secret", {"text": "He waits -- and lies", "secret": True}),
        ("note --secret -- --json -x", {"text": "--json -x", "secret": True}),
        ("tag mara -- -x", {"text": "-x"}),
        ("detail mara -AC -1 --shown", {"key": "-AC", "text": "-1", "shown": True}),
        ("heal mara --scar -ugly", {"scar": "-ugly"}),
        ("heal mara --scar=-1", {"scar": "-1"}),
        ("rename mara -273", {"name": "-273"}),
        ("fight -40° mara vs rat", {"name": "-40°"}),
        ("session start -1", {"title": "-1"}),
    ],
)
def test_text_is_kept_as_typed(line, fields):
    assert Table().parse(line).model_dump(include=set(fields)) == fields


def test_options_of_two_values_and_of_none_keep_their_places():
    parse = Table("underworld").parse
    fight = parse("fight -1 ash --goals -a --b vs king --abstract")
    assert (fight.name, fight.side, fight.goals) == ("-1", ("ash",), ("-a", "--b"))
    check = parse("check --trait ash --trait 2")
    assert (check.who, check.needed, check.trait) == ("ash", 2, 2)


@pytest.mark.parametrize(
    "word",
    ["--secert", "-secret", "-Secret", "-sceret", "-sec", "-s", "—secret", "–secret", "--secret."],
)
def test_a_mistyped_secret_stores_nothing(gm, word):
    assert "Did you mean --secret?" in gm.refused(f"note The butler lies {word}", status=2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('note "--secret The butler lies"', "Did you mean --secret?"),
        ("note --private The butler lies", 'No such option: "--private"'),
        ("note -x marks the spot", "then --, then the text"),
        ("tag mara wet --days", "`--days` needs a number"),
    ],
)
def test_other_slips_are_named(gm, line, message):
    assert message in gm.refused(line, status=2)


def test_an_inner_command_takes_such_text_too(gm):
    gm("note -5 crowns", "amend --yes 1 note -6 crowns", "insert -y 1 note -1 rope")
    assert [each["lines"] for each in gm.json("log")["rulings"]] == [
        ["Note: -1 rope"],
        ["Note: -6 crowns"],
    ]
