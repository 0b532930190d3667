"""Each game lists all its messages, and has words for each of its events."""

import pkgutil
from importlib import import_module

import pytest

from scarbook.app.games import BUILT_IN, find_game
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import messages_in
from scarbook.domain.history.revisions import HistoryEvent
from scarbook.projections.words.tellings import tell

pytestmark = pytest.mark.parametrize("system", BUILT_IN)


def test_no_message_is_left_off_the_list(system):
    homes = (f"games.{system}.rules", "domain.decider", "domain.shared", "domain.history")
    packages = (import_module(f"scarbook.{name}") for name in homes)
    found = (m for p in packages for m in pkgutil.walk_packages(p.__path__, f"{p.__name__}."))
    defined = messages_in(*(import_module(module.name) for module in found))
    game = find_game(system)
    assert {cls.topic for cls in (*defined, *game.rules.sheet.messages)} == set(game.codec.classes)


def test_every_event_has_wording_of_its_own(system):
    assert find_game(system).words  # Loading them is what registers them.
    classes = find_game(system).codec.classes.values()
    facts = [cls for cls in classes if issubclass(cls, Event) and not issubclass(cls, HistoryEvent)]
    assert facts
    assert [cls for cls in facts if tell.of(cls).line is tell.of(Event).line] == []
