"""The seam between the prompt and a game: its aliases, and what may be typed where."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from scarbook.app.games import find_game, load_part
from scarbook.domain.text.matching import one_word

if TYPE_CHECKING:
    from scarbook.app import CombatantView
    from scarbook.app.reading.campaign_view import CampaignView


class Choice(NamedTuple):
    """A word that may come next, and a hint to show beside it."""

    word: str
    hint: str = ""


Source = Callable[["CampaignView", Sequence[str]], Iterable[Choice]]
"""What may follow a command's arguments so far. Options are left out, and a comma is a word."""


def _any_wound_kills(who: CombatantView) -> str | None:
    return who.name if who.near_death else None


@dataclass(frozen=True)
class Vocabulary:
    aliases: Mapping[str, str] = field(default_factory=dict)
    slots: Mapping[str, Source] = field(default_factory=dict)
    """By the placeholder in a command's help: "WHO", "PART"."""
    phrases: Mapping[str, Source] = field(default_factory=dict)
    """By command, where its placeholders don't say enough."""
    at_risk: Callable[[CombatantView], str | None] = _any_wound_kills
    """How the status line names someone whom one wound can kill. None for anyone else."""


NO_WORDS = Vocabulary()


def named(name: str, hint: str = "") -> Choice:
    return Choice(one_word(name), hint)


def plain(*words: str) -> list[Choice]:
    return [Choice(word) for word in words]


def last_clause(words: Sequence[str]) -> list[str]:
    commas = [place for place, word in enumerate(words) if word == ","]
    return list(words[commas[-1] + 1 :] if commas else words)


def _people(combatants: Iterable[CombatantView]) -> list[Choice]:
    return [named(each.name, each.name) for each in combatants]


def in_play(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    """Those in the GM's own fight come first."""
    status = view.status
    fight = status.fight
    fighting = {each.id for side in fight.sides for each in side.members} if fight else set()
    return _people(sorted(status.combatants, key=lambda each: each.id not in fighting))


def _anyone(wanted: Callable[[CombatantView], bool]) -> Source:
    return lambda view, words: _people(filter(wanted, view.everyone()))


def armour_of(view: CampaignView, typed: str) -> list[Choice]:
    who = view.find(typed)
    return [named(piece.name, piece.description) for piece in who.armour] if who else []


def _gear(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    return armour_of(view, words[0]) if words else []


def _fights(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    with view.shell.campaign.read() as reader:
        return [named(each.name, each.state) for each in reversed(reader.fights())]


def _branches(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    return [named(each.name) for each in view.shell.campaign.branches()]


def latest_rulings(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    with view.shell.campaign.read() as reader:
        latest = list(reader.log(last=20))
    return [Choice(str(each.ruling), each.typed or "") for each in reversed(latest)]


def _sides(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    versus = plain("vs") if len(words) > 1 and words[-1] != "vs" else []
    return [*(each for each in in_play(view, words) if words and each.word not in words), *versus]


def _tags(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    if not words:
        return in_play(view, words)
    who = view.find(words[0])
    return [named(tag.text, tag.description) for tag in who.tags] if who and not words[1:] else []


def _details(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    who = view.find(words[0])
    return [named(key, text) for key, text in who.details.items()] if who else []


def _house_rule(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    with view.shell.campaign.read() as reader:
        rules = reader.house_rules()
    if not words:
        return [Choice(rule.name, rule.meaning) for rule in rules]
    choices = next((rule.choices for rule in rules if [rule.name] == list(words)), "")
    return plain(*(each for each in re.split(r",? or |, ", choices) if each.isalpha()))


_SHARED = Vocabulary(
    aliases={"s": "status", "u": "undo", "f": "fight", "n": "note", "l": "log --last 5"},
    slots={
        "WHO": in_play,
        "TO_WHOM": in_play,
        "ALLY": in_play,
        "TARGET": in_play,
        "--like": _anyone(lambda who: who.template or who.alive),
        "GEAR": _gear,
        "KEY": _details,
        "FIGHT": _fights,
        "--fight": _fights,
        "BRANCH": _branches,
        "FILE|BRANCH": _branches,
        "RULING": latest_rulings,
    },
    phrases={
        "fight": _sides,
        "rule": _house_rule,
        "untag": _tags,
        "switch": _branches,
        "revive": _anyone(lambda who: not who.alive),
        "unretire": _anyone(lambda who: who.retired),
    },
)


def load_vocabulary(system: str | None) -> Vocabulary:
    """The shared words, and over them the game's own."""
    if system is None:
        return _SHARED
    own: Vocabulary = load_part(system, find_game(system).vocabulary)
    return Vocabulary(
        aliases={**_SHARED.aliases, **own.aliases},
        slots={**_SHARED.slots, **own.slots},
        phrases={**_SHARED.phrases, **own.phrases},
        at_risk=own.at_risk,
    )
