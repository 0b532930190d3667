"""The odds of an attack, a check and a throw of the tokens, in words."""

from functools import singledispatch

from scarbook.games import kit
from scarbook.games.kit.odds import Facts, Survey, TooLarge, survey, trial
from scarbook.games.kit.text import counted
from scarbook.games.kit.words import (
    DIES,
    Odds,
    ToTheFinish,
    effects_counted,
    fate,
    precision,
    ranked,
    to_the_finish,
)
from scarbook.games.underworld.rules.abstract.bidding import ThrowTokens
from scarbook.games.underworld.rules.abstract.settling import FightSettled, Settle
from scarbook.games.underworld.rules.coins import Check, CheckThrown
from scarbook.games.underworld.rules.detailed.attacks import Attack, AttackThrown, HitStopped
from scarbook.games.underworld.rules.fight import fight_in
from scarbook.games.underworld.rules.odds import Stalemate, survey_attack, trade_attacks
from scarbook.games.underworld.rules.state import Fighter
from scarbook.games.underworld.rules.wounds import KnockedOut, WoundsConverted, WoundTaken

_WOUNDS = {
    "light": (3, "A Light wound"),
    "serious": (4, "A Serious wound"),
    "out": (5, "Out at one blow"),
}
_ENDS = {
    "victory": "{}'s side wins its goal",
    "partial": "{}'s side has a partial victory",
    "mutual": "Both win their goals",
    "stalemate": "Stalemate",
}


@singledispatch
def reckon(command: kit.Command, finder: kit.Finder) -> Odds | None:
    """Most commands have no odds."""
    return None


@reckon.register
def _(attack: Attack, finder: kit.Finder) -> Odds:
    world, attack = finder.world, attack.resolve(finder)
    attacker, target = world.get(Fighter, attack.who), world.get(Fighter, attack.target)
    endings = survey_attack(world, attack)
    weapon = next(f.weapon for f in endings.endings[0][1] if isinstance(f, AttackThrown))
    finish, notes = _finish(world, attack, endings, (attacker, target))
    pools = (attacker, attack.attack_coins), (target, attack.defence_coins)
    if endings.partial:
        notes = ("Throws that leave too few coins for the heads typed are not counted.", *notes)
    return Odds(
        **precision(endings.trials),
        question=f"{attacker.name} attacks {target.name} "
        + (f"with {weapon}." if weapon else "unarmed."),
        outcomes=ranked(endings, _outcome),
        combatants=(fate(target, ranked(endings, _fate), endings),),
        to_the_finish=finish,
        notes=(*effects_counted({e.name: e.effects for e, n in pools if n is None}), *notes),
    )


@reckon.register
def _(check: Check, finder: kit.Finder) -> Odds:
    def thrown(facts: Facts) -> CheckThrown:
        return next(fact for fact in facts if isinstance(fact, CheckThrown))

    check = check.resolve(finder)
    who, endings = finder.world.get(Fighter, check.who), survey(finder.world, check)
    return Odds(
        **precision(endings.trials),
        question=f"{who.name} needs "
        f"{counted(check.needed, 'head')} from {thrown(endings.endings[0][1]).thrown}.",
        outcomes=ranked(endings, lambda f: (0, "Passes") if thrown(f).passed else (1, "Fails")),
        combatants=(),
        notes=tuple(effects_counted({who.name: who.effects} if check.coins is None else {})),
    )


@reckon.register
def _(throw: ThrowTokens, finder: kit.Finder) -> Odds:
    def outcome(facts: Facts) -> tuple[int, str]:
        world = finder.world.fork()
        kit.evolve(world, facts)
        settled = next(f for f in trial(world, Settle())[0] if isinstance(f, FightSettled))
        leader = world.get(Fighter, settled.hands[settled.winner or 0].members[0])
        return list(_ENDS).index(settled.outcome), _ENDS[settled.outcome].format(leader.name)

    endings = survey(finder.world, throw)
    fight = fight_in("abstract", kit.Draft.to_look_at(finder.world))
    held = " against ".join(str(len(side.advantages)) for side in fight.sides)
    uncounted = f"Advantages ({held}) are not counted: each can turn any token afterwards."
    return Odds(
        **precision(endings.trials),
        question="The tokens as they fall, before any advantage is spent.",
        outcomes=ranked(endings, outcome),
        notes=(uncounted,) if any(side.advantages for side in fight.sides) else (),
        combatants=(),
    )


def _outcome(facts: Facts) -> tuple[int, str]:
    for fact in facts:
        if isinstance(fact, WoundTaken):
            return _WOUNDS[fact.severity]
        if isinstance(fact, HitStopped):
            return (2, "Armour stops it") if fact.by_armour else (1, "A hit with no damage")
    return 0, "The attack fails"


def _fate(facts: Facts) -> tuple[int, str]:
    kinds = set(map(type, facts))
    if kit.Died in kinds:
        return 4, DIES
    if KnockedOut in kinds:
        return 4, "knocked out"
    if WoundsConverted in kinds:
        return 2, "Light wounds add up to a Serious one"
    return (1, "wounded") if WoundTaken in kinds else (0, "unhurt")


def _finish(
    world: kit.World, attack: Attack, endings: Survey, pair: tuple[Fighter, Fighter]
) -> tuple[tuple[ToTheFinish, ...], tuple[str, ...]]:
    """Trading attacks, or a note of why there is no figure for it."""
    if not pair[1].conscious:
        return (), ()
    try:
        finish, trials = trade_attacks(world, attack, endings)
    except Stalemate:
        return (), ("Neither can wound the other, however long they go on.",)
    except TooLarge:
        return (), ("Trading attacks until one drops would last too long to follow.",)
    names = pair[0].name, pair[1].name
    assuming = f"{names[0]} keeps up this attack, and {names[1]} answers each one"
    return (to_the_finish(finish, names, assuming, trials),), ()
