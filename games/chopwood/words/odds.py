"""The odds of a duel, a round and a hit, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import singledispatch

from scarbook.games import kit
from scarbook.games.chopwood.rules.armour import ArmourDestroyed, ArmourHit
from scarbook.games.chopwood.rules.big_fight import AttackFailed, Round
from scarbook.games.chopwood.rules.duel import Duel
from scarbook.games.chopwood.rules.hits import Hit
from scarbook.games.chopwood.rules.instinct import InstinctSpent
from scarbook.games.chopwood.rules.odds.exchanges import exchange, survey_duel, survey_round
from scarbook.games.chopwood.rules.odds.hit_chain import SETTLED_DICE
from scarbook.games.chopwood.rules.state import Attack, Fighter
from scarbook.games.chopwood.rules.weapons import armed
from scarbook.games.chopwood.rules.wounds import WoundTaken
from scarbook.games.chopwood.words.best_aim import Advice, Aiming
from scarbook.games.kit.odds import WORK, Facts, Survey, survey
from scarbook.games.kit.text import Columns, Line, counted, percent
from scarbook.games.kit.words import (
    DIES,
    Fate,
    Odds,
    RollOdds,
    effects_counted,
    fate,
    precision,
    ranked,
)

_ATTACK_ENDS = ("wounds", "stopped", "cancelled", "outrolled", "wasted")
_FAILURES = {
    "attacker_died": "cancelled",
    "limb_wounded": "cancelled",
    "outrolled": "outrolled",
    "target_died": "wasted",
    "part_destroyed": "wasted",
}


@dataclass(frozen=True, kw_only=True)
class HitOdds(Odds):
    aims: tuple[Advice, ...]

    finish_title = "To the death"

    def particulars(self) -> Iterator[Line]:
        yield from super().particulars()
        for advice in self.aims:
            yield from advice.lines()


@dataclass(frozen=True, kw_only=True)
class DuelOdds(HitOdds, RollOdds):
    pass


@dataclass(frozen=True, kw_only=True)
class AttackOdds:
    who: str
    target: str
    part: str
    outcomes: dict[str, kit.Chance]


@dataclass(frozen=True, kw_only=True)
class RoundOdds(HitOdds):
    attacks: tuple[AttackOdds, ...]

    def particulars(self) -> Iterator[Line]:
        """A row for each fighter, and one for each attack."""
        best = {advice.target: advice.in_brief for advice in reversed(self.aims)}
        fighters = []
        for who in self.combatants:
            unhurt = who.outcomes.get("unhurt", 0 * who.dies)
            wounded = sum(chance for what, chance in who.outcomes.items() if "wound" in what)
            chances = map(percent, (unhurt, wounded, who.dies))
            fighters.append((who.name, *chances, best.get(who.name)))
        ends = [end for end in _ATTACK_ENDS if any(each.outcomes[end] for each in self.attacks)]
        attacks = [
            (f"{a.who} at {a.target}'s {a.part}", *(percent(a.outcomes[end]) for end in ends))
            for a in self.attacks
        ]
        yield from ("", Columns(("Who", "Unhurt", "Wounded", "Dies", "Best aim at them"), fighters))
        yield from ("", Columns(("Attack", *map(str.capitalize, ends)), attacks))


@singledispatch
def reckon(command: kit.Command, finder: kit.Finder) -> Odds | None:
    """Most commands have no odds."""
    return None


@reckon.register
def _(duel: Duel, finder: kit.Finder) -> DuelOdds:
    world, aiming = finder.world, Aiming(finder, targets=2)
    first = aiming.aimed(_armed(duel.first, finder), duel.second.who)
    second = aiming.aimed(_armed(duel.second, finder), duel.first.who)
    duel = Duel(first=first, second=second).resolve(finder)
    first, second = duel.first, duel.second
    one, other = world.get(Fighter, first.who), world.get(Fighter, second.who)
    endings = survey_duel(world, duel)
    rolls = exchange(duel, endings)
    outcomes = {
        f"{one.name} wins the roll": rolls.first,
        "A tie, and both hit": rolls.both,
        f"{other.name} wins the roll": rolls.second,
    }
    return DuelOdds(
        **precision(endings.trials),
        win=rolls.first,
        tie=rolls.both,
        hit=rolls.first + rolls.both,
        question=f"{_roller(one, first)} aims at the {first.part}, "
        f"and {_roller(other, second)} at the {second.part}.",
        outcomes={outcome: chance for outcome, chance in outcomes.items() if chance},
        combatants=(_fate_of_one_hit(one, endings), _fate_of_one_hit(other, endings)),
        aims=aiming.advice([(other, first), (one, second)]),
        to_the_finish=aiming.to_the_death(duel),
        notes=(*effects_counted({e.name: e.roll_effects for e in (one, other)}), *aiming.notes),
    )


@reckon.register
def _(hit: Hit, finder: kit.Finder) -> HitOdds:
    aiming = Aiming(finder, targets=1)
    hit = aiming.aimed(hit, hit.target).resolve(finder)
    target, endings = finder.world.get(Fighter, hit.target), survey(finder.world, hit, SETTLED_DICE)
    return HitOdds(
        **precision(endings.trials),
        question=f"A hit to {target.name}'s {hit.part}.",
        outcomes=ranked(endings, _outcome_of_a_hit),
        combatants=(_fate_of_one_hit(target, endings),),
        aims=aiming.advice([(target, hit)]),
        notes=aiming.notes,
    )


@reckon.register
def _(round: Round, finder: kit.Finder) -> RoundOdds:
    world = finder.world
    aiming = Aiming(finder, targets=len({each.target for each in round.attacks}), work=WORK / 3)
    aimed = tuple(aiming.aimed(_armed(each, finder), each.target) for each in round.attacks)
    round = round.but(attacks=aimed).resolve(finder)
    attacks = round.declared(kit.Draft.to_look_at(world))
    involved = {who for attack in attacks for who in (attack.who, attack.target)}
    fighters = sorted((world.get(Fighter, who) for who in involved), key=lambda each: each.order)
    named = {fighter.id: fighter for fighter in fighters}
    attackers = [named[attack.who] for attack in attacks]
    endings = survey_round(world, attacks)
    ends = endings.chances(lambda facts: _attack_ends(attacks, facts))
    return RoundOdds(
        **precision(endings.trials),
        question=f"A round of {counted(len(attacks), 'attack')}"
        + (", as in the last one" if round.repeats else "")
        + (f" but for {len(round.attacks)}." if round.again and round.attacks else "."),
        outcomes=ranked(endings, _deaths),
        combatants=_fates_of_a_round(fighters, endings),
        attacks=tuple(
            AttackOdds(
                who=named[attack.who].name,
                target=named[attack.target].name,
                part=attack.part,
                outcomes={e: ends.get((attack.who, e), endings.never) for e in _ATTACK_ENDS},
            )
            for attack in attacks
        ),
        aims=aiming.advice([(named[e.target], armed(e, named[e.who])) for e in attacks]),
        notes=(*effects_counted({e.name: e.roll_effects for e in attackers}), *aiming.notes),
    )


def _armed(attack: Attack, finder: kit.Finder) -> Attack:
    """So that the best aim is that for their weapon. A group's members may differ."""
    is_group = finder.is_group(attack.who)
    return attack if is_group else armed(attack, finder.one(Fighter, attack.who))


def _roller(fighter: Fighter, attack: Attack) -> str:
    total = attack.modifier + kit.total_of(fighter.roll_effects)
    modifier = f"{total:+}" if total else ""
    rolled = "" if attack.roll is None else f", rolled {attack.roll}"
    return f"{fighter.name} (d{fighter.die}{modifier}{rolled})"


def _outcome_of_a_hit(facts: Facts) -> tuple[int, str]:
    return (1, "It wounds") if WoundTaken in map(type, facts) else (0, "It is stopped")


def _deaths(facts: Facts) -> tuple[int, str]:
    count = sum(isinstance(fact, kit.Died) for fact in facts)
    return count, f"{count} deaths" if count > 1 else ("No one dies", "1 death")[count]


def _fate_of_one_hit(fighter: Fighter, endings: Survey) -> Fate:
    def outcome(facts: Facts) -> tuple[int, str]:
        own = {type(fact): fact for fact in facts if getattr(fact, "who", None) == fighter.id}
        if kit.Died in own:
            return 4, DIES
        if isinstance(wound := own.get(WoundTaken), WoundTaken):
            return 3, f"{wound.part} {'destroyed' if wound.wounds > 1 else 'crippled'}"
        if InstinctSpent in own:
            return 2, "saved by Death Instinct"
        if isinstance(dent := own.get(ArmourHit), ArmourHit):
            return 1, f"saved by {dent.name}" + ", which breaks" * (ArmourDestroyed in own)
        return 0, "not hit"

    return fate(fighter, ranked(endings, outcome), endings)


def _fates_of_a_round(fighters: Sequence[Fighter], endings: Survey) -> tuple[Fate, ...]:
    outcomes: dict[str, dict[str, kit.Chance]] = {fighter.id: {} for fighter in fighters}

    def harm(facts: Facts) -> Iterator[tuple[str, bool, int]]:
        wounds = Counter(fact.who for fact in facts if isinstance(fact, WoundTaken))
        dead = {fact.who for fact in facts if isinstance(fact, kit.Died)}
        for who in outcomes:
            yield (who, True, 0) if who in dead else (who, False, wounds[who])

    for (who, dies, wounds), chance in sorted(endings.chances(harm).items()):
        outcomes[who][DIES if dies else counted(wounds, "wound") if wounds else "unhurt"] = chance
    return tuple(fate(fighter, outcomes[fighter.id], endings) for fighter in fighters)


def _attack_ends(attacks: Sequence[Attack], facts: Facts) -> Iterator[tuple[str, str]]:
    ends = {fact.who: _FAILURES[fact.reason] for fact in facts if isinstance(fact, AttackFailed)}
    ends |= {f.roller: "wounds" for f in facts if isinstance(f, WoundTaken) and f.roller}
    return ((attack.who, ends.get(attack.who, "stopped")) for attack in attacks)
