"""Abstract combat: goals and advantages, one throw of tokens, and the bidding war."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from scarbook.games import kit
from scarbook.games.kit import verbs
from scarbook.games.kit.verbs import WHO, Kind, Section, Verb, argument, fights, option, switch
from scarbook.games.underworld.rules.abstract import stakes
from scarbook.games.underworld.rules.abstract.bidding import Flip, ThrowTokens
from scarbook.games.underworld.rules.abstract.challenge import Challenge
from scarbook.games.underworld.rules.abstract.settling import Settle
from scarbook.games.underworld.rules.fight import TOKENS, UnderworldFight
from scarbook.games.underworld.rules.gear import KeepAdvantage


def _start(abstract: bool, goals: Sequence[str] | None, **fields: Any) -> kit.Command:
    if goals and not abstract:
        raise verbs.WrongUsage("Only an abstract fight has goals. Add --abstract.")
    start = fights.start(**fields)
    return stakes.StartAbstractFight.model_validate(dict(start, goals=goals)) if abstract else start


def _started(fight: object) -> verbs.Fields | None:
    fields = fights.started(fight)
    return fields and fields | {"abstract": isinstance(fight, stakes.StartAbstractFight)}


def _unspent(so_far: verbs.SoFar) -> Iterable[verbs.Choice]:
    world = so_far.sight.finder.world
    for who in so_far.owners:
        fight = kit.fight_of(world, who.id)
        if isinstance(fight, UnderworldFight) and (member := world.member(fight.id, who.id)):
            own = (each for side in fight.sides[member.side :][:1] for each in side.advantages)
            yield from (verbs.named(each.name, each.name) for each in own if not each.spent)


def _bidders(so_far: verbs.SoFar) -> Iterable[verbs.Choice]:
    world = so_far.sight.finder.world
    own = (each for each in world.open_fights if isinstance(each, UnderworldFight))
    ids = (m.who for fight in own if fight.mode == "abstract" for m in world.present(fight.id))
    return (verbs.named(who.name, who.name) for who in world.find_all(kit.Combatant, ids))


fight = replace(
    fights.fight,
    example="fight Yard ash vs king --abstract --goals capture kill",
    params=[
        *fights.fight.params,
        switch(
            "--abstract",
            "UnderWorld's one throw of tokens, and bidding war.",
            title="Abstract: a bidding war",
        ),
        option("--goals", Kind.TEXT, "GOAL GOAL", "Those of an abstract fight's sides.", size=2),
    ],
    make=_start,
    help=fights.fight.description,
    unmake=_started,
)
_GOAL_LABEL = "|".join((*stakes.GOALS, "TEXT..."))
goal = Verb(
    "goal",
    Section.FIGHTING,
    "goal ash capture",
    [
        replace(WHO, offers=_bidders),
        argument("goal", label=_GOAL_LABEL, choices=stakes.GOALS, phrase=True),
    ],
    stakes.DeclareGoal,
    """Declare a side's goal in abstract combat.

    Any member names the side. Only the word `kill` makes its damage lethal.
    """,
)
advantage = Verb(
    "advantage",
    Section.FIGHTING,
    'advantage ash "Greater numbers"',
    [
        WHO,
        argument("name", phrase=True, title="Advantage"),
        switch(
            "--keep",
            "Theirs for good, in each abstract fight, until `drop`.",
            title="Theirs for good",
        ),
    ],
    lambda keep, **fields: (KeepAdvantage if keep else stakes.DeclareAdvantage)(**fields),
    "Give a side an advantage, which is worth one flip.",
)
_EACH: dict[str, Any] = {"many": True, "default": (), "in_forms": False}
challenge = Verb(
    "challenge",
    Section.FIGHTING,
    "challenge ash bo capture --advantage Net --their-goal knockout",
    [
        WHO,
        verbs.TARGET,
        argument("goal", label=_GOAL_LABEL, choices=stakes.GOALS, phrase=True),
        option("--advantage", Kind.TEXT, "NAME", "One of WHO's.", key="advantages", **_EACH),
        option("--their-goal", Kind.TEXT, "GOAL", "TARGET's. The tokens are then thrown."),
        option(
            "--their-advantage",
            Kind.TEXT,
            "NAME",
            "One of TARGET's.",
            key="their_advantages",
            **_EACH,
        ),
    ],
    Challenge,
    """Begin an abstract fight of one against one, beside any other.

    From a player it is a request. The other answers with a challenge of their own, and the GM
    then types `allow`.
    """,
)
throw = Verb(
    "throw",
    Section.FIGHTING,
    "throw HHT _",
    [argument("first", label="[HTH]"), argument("second", label="[TTH]")],
    ThrowTokens,
    """Throw both sides' tokens, which fixes goals and advantages.

    Each side has three: attack, defence and goal. The side named first in `fight` comes first.
    Tokens that you leave out, or give as _, are thrown for you.
    """,
)
flip = Verb(
    "flip",
    Section.FIGHTING,
    'flip ash greater own goal --note "We come from every side."',
    [
        WHO,
        argument("advantage", Kind.PIECE, offers=_unspent),
        argument("whose", choices=("own", "theirs")),
        argument("token", choices=TOKENS),
    ],
    Flip,
    """Spend an advantage to turn over any one token.

    --note is the narration, and is kept for the recap.
    """,
)
_APPLY = "Deal the damage, and tag captives"
_SPARE = "Leave them unhurt. Give it for each."
settle = Verb(
    "settle",
    Section.FIGHTING,
    "settle --apply --spare king",
    [
        switch("--apply", f"{_APPLY}.", title=_APPLY),
        option("--spare", Kind.TARGET, "WHO", _SPARE, many=True, default=()),
        replace(fights.WINNER, example="As the tokens say"),
    ],
    Settle,
    """Record the outcome of the bidding war, and end the fight.

    The damage that the tokens suggest is shown, and dealt only with --apply.
    """,
)
