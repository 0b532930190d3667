"""A life's timeline, each injury's own page, and a ruling that is previewed."""

import re

import pytest

from support.console import Opened
from support.web import TOKENS, Served, words


@pytest.fixture
def hurt(gm):
    gm("add Mara --pc", "hit mara arms", "heal mara arms --in 10 --scar Seam", "rest 20")
    gm("injure mara Cough --heals 30", "injure mara Plague --secret --heals 90", "rest 10")
    return gm


def test_each_bar_runs_from_the_blow_to_the_cure(hurt):
    with Served(hurt) as site:
        page = site.get("/combatants/c1.1").text
    bars = re.findall(r'<line class="(borne|due)" x1="([\d.]+)%" x2="([\d.]+)%"', page)
    assert bars == [("borne", "0.0", "20.0"), ("due", "60.0", "100.0"), ("borne", "40.0", "60.0")]


def test_an_injurys_page_has_its_own_rulings_and_no_others(hurt):
    hurt("hit mara legs", "heal mara legs --in 2", "rest 1 year")
    with Served(hurt) as site:
        said = words(site.get("/combatants/c1.1/injuries/i5.1"))
    story = said[said.index("The blow") :]
    assert re.findall(r"#(\d+)", story) == ["5", "10"]
    assert "Day 50: Mara's injury “Cough” heals" in story
    assert "legs" not in story


def test_a_secret_injury_has_a_page_for_the_gm_alone(hurt):
    with Served(hurt) as site:
        secret, none = (site.get(f"/combatants/c1.1/injuries/i{n}.1") for n in (6, 99))
        assert (secret.status_code, secret.text) == (404, none.text)
        assert "Plague" in site.get(f"/gm/combatants/c1.1/injuries/i6.1?token={TOKENS.gm}").text
        assert not [path for path, page in site.crawl("/").items() if "Plague" in page.text]


def test_a_preview_is_stored_only_as_it_was_shown(hurt):
    with Opened(hurt) as opened:
        tap = {"line": "rest --until-healed", "preview": True}
        mark = re.search(r'"confirmed": "(\w+)"', opened.tap(**tap)["question"])[1]
        hurt("rest 1")
        assert "19 days pass" in opened.tap(**tap, confirmed=mark)["question"]
        hurt("undo")
        assert "20 days pass" in opened.tap(**tap, confirmed=mark)["lines"][0]
        assert opened.tap("Mara", line="roll d20", preview=True)["code"] == "forbidden"
        assert "error" in opened.panel("downtime", "Mara")
