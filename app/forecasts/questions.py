"""From what a GM asks about to the fight that a forecast is to play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.routing import NEW_FIGHT
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.errors import Refusal, Way
from scarbook.domain.game import Game
from scarbook.domain.odds.bouts import Style
from scarbook.domain.odds.trials import Scenario, Sides, excerpt
from scarbook.domain.shared.encounters import facing, find_encounter, foes_at_hand, prepared
from scarbook.domain.shared.squads import ANY_NUMBER, Squad, check_side, resolve_squads
from scarbook.domain.text.english import listed
from scarbook.domain.text.matching import matches
from scarbook.domain.text.phrases import roll_call
from scarbook.grammar.sides import split_sides, squads_in
from scarbook.grammar.verbs import WrongUsage

_TWO_SIDES = Way("For any two sides", "odds fight", *NEW_FIGHT[1:])


@dataclass(frozen=True)
class Question:
    scenario: Scenario
    title: str | None
    people: dict[str, Combatant]
    """All whom its sides name, templates too."""

    @property
    def varied(self) -> tuple[int, Squad] | None:
        """The squad for which each number is to be tried, after the number of its side."""
        sides = enumerate(self.scenario.sides)
        return next(((n, e) for n, side in sides for e in side if e.count == ANY_NUMBER), None)

    def with_count(self, count: int) -> Scenario:
        def counted(squad: Squad) -> Squad:
            return squad.but(count=count) if squad.count == ANY_NUMBER else squad

        sides = tuple(tuple(map(counted, side)) for side in self.scenario.sides)
        return self.scenario._replace(sides=sides)

    def told(self, side: Sequence[Squad]) -> str:
        said = [each.told(self.people[each.who].name) for each in side]
        return listed(said) if any(each.count for each in side) else roll_call(said)


def has_tactics(game: Game) -> bool:
    return game.tactics.takes_orders(game.any_fight)


def question_of(words: Sequence[str], style: Style, find: Finder, rules: str) -> Question:
    """Sides with `vs`, or else a prepared fight and who faces it, or else an open fight."""
    world, (first, *others) = find.world, split_sides(words)
    game, title, fight = world.game_as(Game), None, None
    if not has_tactics(game):
        raise Refusal("This game has no tactics by which to play a fight, and so no forecast.")
    if others:
        if not all((first, *others)):
            raise WrongUsage("Give two sides, as in `odds fight party vs 4 bandit`.")
        sides = tuple(resolve_squads(squads_in(side), find) for side in (first, *others))
    elif fight := _open_fight(first, find):
        title, sides = f"{fight.title}, from here", _sides_of(fight, find)
    else:
        encounter = find_encounter(world, first[0], _TWO_SIDES)
        party = resolve_squads(squads_in(first[1:]), find)
        party = party or tuple(Squad(who=who) for who in facing(encounter, find))
        title, sides = encounter.name, (party, tuple(foes_at_hand(world, encounter)))
    _check(game, sides, fight, find)
    people = world.find_all(Combatant, (each.who for side in sides for each in side))
    scenario = Scenario(rules, excerpt(world, sides, fight), sides, style)
    return Question(scenario, title, {each.id: each for each in people})


def _open_fight(words: Sequence[str], find: Finder) -> Fight | None:
    """With no name, it is the GM's own. A name that is also prepared means what is prepared."""
    if not words:
        return Draft.to_look_at(find.world).open_fight(if_none=_TWO_SIDES)
    if words[1:] or (not words[0].startswith("@") and matches(words[0], prepared(find.world))):
        return None
    try:
        fight = find.open_fight(words[0])
    except Refusal as refusal:
        if refusal.code != "unknown_name":
            raise
        return None
    if fight.state == "ended":
        raise Refusal(f"{fight.title} has ended, and nothing is prepared by that name.", _TWO_SIDES)
    return fight


def _sides_of(fight: Fight, find: Finder) -> Sides:
    present = find.world.present(fight.id)
    return tuple(
        tuple(Squad(who=each.who) for each in present if each.side == side)
        for side in range(fight.side_count)
    )


def _check(game: Game, sides: Sides, fight: Fight | None, find: Finder) -> None:
    world, squads = find.world, [each for side in sides for each in side]
    most_sides = game.any_fight.most_sides
    if fight and not game.tactics.takes_orders(fight):
        raise Refusal(f"{fight.title} is not fought blow by blow.", _TWO_SIDES)
    if len(sides) > most_sides:
        raise Refusal(f"A fight has at most {most_sides} sides. Put some of them together.")
    if sum(each.count == ANY_NUMBER for each in squads) > 1:
        raise WrongUsage("Only one count can be ?. Give the others a number.")
    for side in filter(None, sides):
        check_side(world, side, may_vary=True)
    named = Counter(each.who for each in squads if not each.count)
    for who in (who for who, times in named.items() if times > 1):
        raise Refusal(f"{world.get(Combatant, who).name} is on two sides. Name each fighter once.")

    def is_able(squad: Squad) -> bool:
        return bool(squad.count) or game.tactics.fights_on(world.get(Combatant, squad.who))

    if sum(any(map(is_able, side)) for side in sides) < 2:
        raise Refusal("That fight has no two sides that can still fight.")
