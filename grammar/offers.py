"""What can be offered for a field, from a campaign as its reader may see it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.state import Combatant
from scarbook.domain.shared.house_rules import HasHouseRules, pick_house_rule
from scarbook.domain.text.matching import one_word


class Choice(NamedTuple):
    """A word that may come next, a hint to show beside it, and the name that it stands for."""

    word: str
    hint: str = ""
    name: str = ""


class Sight(Protocol):
    """What completion asks of a campaign. It gives players only what they know."""

    @property
    def finder(self) -> Finder: ...

    def in_play(self) -> Iterable[str]:
        """Their names, those of the reader's own fight first."""

    def described(self, who: Combatant) -> dict[str, str]:
        """A few words on each piece of someone's gear, and each of their tags, by its name."""

    def branches(self) -> Iterable[str]: ...

    def rulings(self) -> Iterable[Choice]:
        """The latest few."""


class SoFar(NamedTuple):
    """What is known when a field is to be filled."""

    sight: Sight
    fields: dict[str, Any]
    owners: Sequence[Any]
    """Whoever it is a part or a piece of, as the game has them; or all whose it may yet be."""


Offers = Callable[[SoFar], Iterable[Choice]]


def named(name: str, hint: str = "") -> Choice:
    return Choice(one_word(name), hint, name)


def plain(*words: str) -> list[Choice]:
    return [Choice(word, name=word) for word in words]


def anyone(wanted: Callable[[Combatant], bool]) -> Offers:
    """Of all who ever were. The dead pile up, so it is only for a field that may mean them."""
    return lambda so_far: (
        named(who.name, who.name)
        for who in so_far.sight.finder.directory.combatants()
        if wanted(who)
    )


def owned(things: Callable[[Any], Iterable[Any]]) -> Offers:
    """Gear or tags of the field's owner. What has been destroyed is left out."""

    def offers(so_far: SoFar) -> Iterable[Choice]:
        for who in so_far.owners:
            hints, intact = so_far.sight.described(who), things(who.without_destroyed_gear())
            yield from (named(each.name, hints.get(each.name, "")) for each in intact)

    return offers


def parts(so_far: SoFar) -> Iterable[Choice]:
    return (named(site) for who in so_far.owners for site in who.wound_sites)


def factions(so_far: SoFar) -> Iterable[Choice]:
    return (named(each.name, each.name) for each in so_far.sight.finder.world.factions.all)


def house_rules(so_far: SoFar) -> Iterable[Choice]:
    rules = so_far.sight.finder.world.game_as(HasHouseRules).all_house_rules
    return (Choice(rule.name, rule.meaning, rule.name) for rule in rules)


def house_rule_values(so_far: SoFar) -> Iterable[Choice]:
    rules = so_far.sight.finder.world.game_as(HasHouseRules).all_house_rules
    return plain(*pick_house_rule(so_far.fields.get("name", ""), rules).words)


gear = owned(lambda who: who.gear)
