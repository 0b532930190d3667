"""One `Telling` for each fact, and the ledger that its `harm` fills."""

from types import SimpleNamespace

import pytest

from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Who
from scarbook.domain.decider.world import Rules, World
from scarbook.projections.sql.ledger import Injury, enter
from scarbook.projections.words.entries import Credit, Cure, Wound
from scarbook.projections.words.narration import Story
from scarbook.projections.words.tellings import Tellings, says

NAMES = SimpleNamespace(who={"a": "Mara", "b": "{who} the Odd"}.get, fight=str, day=str)


class Cut(Event):
    topic = "test.cut"
    who: Who
    by: Who


class DeepCut(Cut):
    topic = "test.deep_cut"


@pytest.fixture
def tell():
    return Tellings()


def told(tell, fact):
    story = Story(NAMES)
    tell.of(type(fact)).line(fact, story)
    return story.lines


def test_a_fact_with_no_telling_is_told_by_its_fields_and_counts_for_nothing(tell):
    cut = Cut(who="a", by="a")
    assert told(tell, cut) == ["Mara: cut (by Mara)."]
    assert (tell.of(Cut).harm(cut), tell.of(Cut).credit(cut)) == ((), None)


def test_a_subclass_inherits_each_part_that_it_does_not_give(tell):
    @tell.register
    def _(fact: DeepCut, story: Story):
        story.line("Deep.")

    deep = DeepCut(who="a", by="b")
    assert tell.of(DeepCut).credit(deep) is None

    @tell.register(credit=lambda fact: Credit(fact.by, fact.who))
    def _(fact: Cut, story: Story):
        story.line("Shallow.")

    assert told(tell, deep) == ["Deep."]
    assert tell.of(DeepCut).credit(deep) == Credit(dealt="b", taken="a")


def test_a_form_takes_names_as_they_are(tell):
    tell.register(Cut, says("{by} cuts {who}."))
    assert told(tell, Cut(who="a", by="b")) == ["{who} the Odd cuts Mara."]


def test_a_line_must_say_which_fact_it_tells(tell):
    with pytest.raises(TypeError, match="Annotate the first parameter"):
        tell.register(lambda fact, story: None)


def test_a_cure_that_names_no_wound_closes_all_of_theirs_that_are_open():
    world = World(Rules())
    rulings = [
        [Wound("a", "arm", "cut", id="first")],
        [Cure("a", "stitched", wound="first")],
        [Wound("a", "leg", "cut"), Wound("a", "head", "cut"), Wound("b", "leg", "cut")],
        [Cure("a")],
    ]
    for number, entries in enumerate(rulings, start=1):
        header = SimpleNamespace(number=number, position=number)
        enter(world, entries, header, SimpleNamespace(session=None, fight=None))
    injuries = [each for each in world.changed.values() if isinstance(each, Injury)]
    assert [(e.who, e.part, e.treatment, e.healed_ruling) for e in injuries] == [
        ("a", "arm", "stitched", 2),
        ("a", "leg", "healed", 4),
        ("a", "head", "healed", 4),
        ("b", "leg", None, None),
    ]
