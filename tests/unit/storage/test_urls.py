"""Reading a PostgreSQL URL. Nothing here connects to anything."""

from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scarbook.app import Refusal
from scarbook.grammar.words import check_words
from scarbook.store.urls import is_url, parse_url, place_for

SECRET = "Swordfish"


def all_that_is_shown(location):
    if not is_url(location):
        return str(location)
    try:
        address = parse_url(location)
    except Refusal as refusal:
        return str(refusal)
    return f"{address} {address!r}"


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgresql://gm:pw@db.test:5433/club", "postgresql://gm@db.test:5433/club"),
        (" POSTGRES://gm:pw@db.test/club\n", "postgresql://gm@db.test/club"),
        ("postgresql+psycopg://gm:pw@[::1]:5/club", "postgresql://gm@[::1]:5/club"),
        ("postgresql:///club?host=/run/pg&password=pw", "postgresql://%2Frun%2Fpg/club"),
        ("postgresql://gm@firm:pw@db.test/my%20club", "postgresql://gm%40firm@db.test/my%20club"),
        ("postgresql://gm:pw@a:1,b:2,[::1]/club", "postgresql://gm@a:1,b:2,[::1]/club"),
        ("postgresql://gm:pw@a,b/club", "postgresql://gm@a,b/club"),
        ("postgresql:///club?host=a,::1&port=7", "postgresql://a:7,[::1]:7/club"),
        ("postgresql://h/d?campaign=Jo's Marsh", "postgresql://h/d?campaign=jos-marsh"),
        (
            "postgresql://h/d?sslpassword=pw&campaign=Zo%C3%AB&sslmode=require",
            "postgresql://h/d?sslmode=require&campaign=zoë",
        ),
    ],
)
def test_an_address_is_shown_as_a_url_that_leads_to_the_same_place(url, shown):
    assert str(parse_url(url)) == shown
    assert str(parse_url(shown)) == shown


@pytest.mark.parametrize("password", ["p@ss", "p:ss", "p#ss", "p ss", "100%", "p&s=s", "[pä]"])
def test_a_password_needs_no_escapes_where_it_is_unambiguous(password):
    assert parse_url(f"postgresql://gm:{password}@h/d").parameters["password"] == password


@given(st.text(st.characters(exclude_categories=("Cc", "Cs")), min_size=1))
def test_any_password_arrives_whole_when_it_is_escaped(password):
    escaped = quote(password, safe="")
    for url in (f"postgresql://gm:{escaped}@h/d", f"postgresql://gm@h/d?password={escaped}"):
        assert parse_url(url).parameters["password"] == password
        assert str(parse_url(url)) == "postgresql://gm@h/d"


@pytest.mark.parametrize(
    "location",
    [
        "mysql://gm:{}@h/d",
        "jdbc:postgresql://h/d?password={}",
        "postgresql:/gm:{}@h/d",
        "postgresql//gm:{}@h/d",
        "postgresql:///gm:{}@h/d",
        "'postgresql://gm:{}@h/d'",
        "//gm:{}@h/d",
        "gm:{}@h/d",
        "host=h password={} dbname=d",
        "postgresql://gm:{}/d",
        "postgresql://gm:{}h:5432/d",
        "postgresql://gm:a,{}h:5432/d",
        "postgresql://gm:{}%40a:1,b:2/d",
        "postgresql://gm;{}@h/d",
        "postgresql://gm {}@h/d",
        "postgresql://gm%3A{}@h/d",
        "postgresql://gm%3A{}%40h/d",
        "postgresql://gm:{}%40h/d",
        "postgresql://h@gm:{}/d",
        "postgresql://gm:12/{}@h/d",
        "postgresql://gm:a@{}/b@h/d",
        "postgresql://gm:a?{}@h/d",
        "postgresql://gm:{}@[::1/d",
        "postgresql://gm:{}@h:port/d",
        "postgresql://h/d&password={}",
        "postgresql://h/d;password={}",
        "postgresql://h/d#password={}",
        "postgresql://h/d password={}",
        "postgresql://h/d?campaign=x?password={}",
        "postgresql://h/d?campaign=x&PassWord={}",
        "postgresql://h/d?pwd={}",
        "postgresql://h/d?password=a&{}",
        "postgresql://h/d?password=a@{}",
        "postgresql://h?password=a@{}/d",
        "postgresql://h/d?sslmode=require,password={}",
        "postgresql://h/d?dbname=postgresql://gm:{}%40h/d",
        "postgresql://gm:{}\udcff@h/d",
    ],
)
def test_a_password_is_not_shown_however_the_url_is_mistyped(location):
    assert SECRET.lower() not in all_that_is_shown(location.format(SECRET)).lower()


def test_a_url_that_was_made_into_a_path_is_still_not_shown():
    assert SECRET not in all_that_is_shown(Path(f"postgresql://gm:{SECRET}@h/d"))


@settings(max_examples=500)
@given(*[st.text("@/?#&=:%[]; ,\\'1a", max_size=4)] * 2)
def test_an_unescaped_password_is_never_shown(before, after):
    url = f"postgresql://gm:{before}{SECRET}{after}@h:5432/d?campaign=marsh"
    assert SECRET.lower() not in all_that_is_shown(url).lower()


@given(st.text())
def test_any_text_is_an_address_or_a_refusal(text):
    assert all_that_is_shown(f"postgresql://{text}")


@pytest.mark.parametrize(
    "path",
    [
        "marsh.scarbook",
        "postgres/marsh.scarbook",
        "postgresql.scarbook",
        "me@home.scarbook",
        "act 2: the fens.scarbook",
        r"C:\Users\me@home\marsh.scarbook",
        "/mnt/share:user=me@home/marsh.scarbook",
        "./a:b@c.scarbook",
    ],
)
def test_a_path_is_not_taken_for_a_url(path):
    assert not is_url(path)
    assert place_for(path, "The Marsh") == path


@pytest.mark.parametrize(
    ("url", "name", "campaign"),
    [
        ("postgresql://h/d", "The Marsh", "the-marsh"),
        ("postgresql://h/d?sslmode=require", "A&B = C?", "a-b-c"),
        ("postgresql://h/d?campaign=fens", "The Marsh", "fens"),
        ("postgresql://h/d", "沼" * 80, "沼" * 18),
        ("postgresql://h/d", "🐊", "campaign"),
    ],
)
def test_a_new_campaign_is_placed_under_its_name_unless_the_url_gives_one(url, name, campaign):
    assert parse_url(place_for(url, name)).campaign == campaign


@pytest.mark.parametrize("name", ["", "---", "x" * 55])
def test_a_name_that_postgresql_would_cut_short_or_lose_is_refused(name):
    with pytest.raises(Refusal, match="at most 54"):
        parse_url(f"postgresql://h/d?campaign={name}")


@pytest.mark.parametrize("word", ["postgres://h/d", "--out=postgresql:/h", "mysql://gm:pw@h/d"])
def test_a_database_url_among_a_commands_words_is_refused_but_a_link_is_not(word):
    words = ["note", "https://maps.test:8443/@marsh", "postgres", "password=mellon"]
    check_words(words)
    with pytest.raises(Refusal, match="before the command"):
        check_words([*words, word])
