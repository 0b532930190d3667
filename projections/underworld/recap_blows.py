"""An attack or a wound as one sentence of a recap. Players may see only one side's facts of it."""

from collections.abc import Sequence
from itertools import groupby

from scarbook.domain.decider.messages import Event
from scarbook.domain.shared.combatants import Died
from scarbook.domain.underworld.detailed import attacks
from scarbook.domain.underworld.wounds import KnockedOut, WoundEvent, WoundsConverted, WoundTaken
from scarbook.projections.underworld import phrases
from scarbook.projections.words.phrases import they
from scarbook.projections.words.recap_notes import CLOSE_CALLS, INJURIES, Facts, RecapNotes
from scarbook.projections.words.recap_wording import mark_death

_OF_A_BLOW = (
    attacks.AttackThrown,
    attacks.DefenceThrown,
    attacks.AttackFailed,
    attacks.HitLanded,
    attacks.DamageThrown,
    attacks.ArmourThrown,
    attacks.HitStopped,
    WoundEvent,
    KnockedOut,
)


class BlowFacts(Facts):
    def tell(self, notes: RecapNotes) -> None:
        notes.fought = True
        attack = self.one(attacks.AttackThrown)
        if wound := self.one(WoundTaken):
            self._wounding(wound, notes)
            self._mark(wound, notes)
        elif stopped := self.one(attacks.HitStopped):
            hits = f"{notes.who(stopped.attacker)} hits {notes.who(stopped.who)}{self._with}"
            but = "the armour takes it all" if stopped.by_armour else "does no harm"
            notes.say(f"{hits}, but {but}.")
            if notes.cast.after(stopped.who, notes.ruling).near_death:
                phrase = f"was hit by {notes.who(stopped.attacker)} while one wound from death"
                notes.mark(CLOSE_CALLS, stopped.who, f"{phrase}, and took none", weight=4)
        elif attack and self.one(attacks.DamageThrown):
            notes.say(f"{notes.who(attack.who)} hits {notes.who(attack.target)}{self._with}.")
        elif attack:
            notes.gather(notes.who(attack.who), _miss)
        elif defence := self.one(attacks.DefenceThrown):
            notes.say(f"{notes.who(defence.who)} fends off an attack.")

    @property
    def _with(self) -> str:
        attack = self.one(attacks.AttackThrown)
        if attack is None:
            return ""
        if attack.weapon is None:
            return " unarmed"
        has_article = attack.weapon.lower().startswith(("the ", "a ", "an "))
        return f" with {'' if has_article else 'the '}{attack.weapon}"

    @property
    def _softened(self) -> bool:
        return any(each.effect == "softened" for each in self.all(attacks.ArmourThrown))

    def _wounding(self, wound: WoundTaken, notes: RecapNotes) -> None:
        target, last = notes.who(wound.who), self.all(WoundEvent)[-1]
        harm = phrases.a_wound(wound.severity, wound.scale)
        lethal = wound.scale == "lethal"
        fate = ("killed" if lethal else "knocked out") if last.final else f"left with {harm}"
        if wound.dealer is None:
            clause = f"{target} is {fate}"
        elif last.final:
            ends = f"kills {target}" if lethal else f"knocks {target} out"
            clause = f"{notes.who(wound.dealer)} {ends}{self._with}"
        elif len(notes.harms) % 2 and self._with.startswith(" with"):
            clause = f"{notes.who(wound.dealer)} catches {target}{self._with}, for {harm}"
        else:
            clause = f"{notes.who(wound.dealer)} deals {target} {harm}{self._with}"
        notes.harm(wound.who, 4 if last.final else 1 + (wound.severity == "serious"), clause)
        if wound.severity == "out" and self.one(attacks.HitLanded):
            clause += ", at a single blow"
        elif self._softened and not last.final:
            clause += "; only armour keeps it from being worse"
        if self.one(attacks.HitLanded):
            notes.say(f"{clause}.")
        else:
            by = f" by {notes.who(wound.dealer)}" if wound.dealer else ""
            notes.gather((target, fate + by), _fates)
        if last.final or last.already_out:
            return
        if self.one(WoundsConverted):
            notes.say(f"{target}'s Light wounds now add up to a Serious one.")
        if last.tally.on_the_brink:
            notes.say(f"One more will {'kill' if lethal else 'knock out'} {target}.")

    def _mark(self, wound: WoundTaken, notes: RecapNotes) -> None:
        who, last = wound.who, self.all(WoundEvent)[-1]
        if death := self.one(Died):
            mark_death(death, notes)
            return
        dealer = f" from {notes.who(wound.dealer)}" if wound.dealer else ""
        harm = phrases.a_wound(wound.severity, wound.scale)
        notes.mark(INJURIES, who, f"{harm}{dealer}", about=wound.wound)
        for converted in self.all(WoundsConverted):
            for light in converted.replaced:
                notes.unmark(INJURIES, who, light)
            serious = f"{phrases.a_wound('serious', wound.scale)}, made of Light ones"
            notes.mark(INJURIES, who, serious, about=converted.wound)
        if wound.scale != "lethal":
            return
        if self._softened and wound.severity == "serious":
            phrase = f"would have died of a blow{dealer}, but for armour"
            notes.mark(CLOSE_CALLS, who, phrase, weight=5)
        elif last.tally.on_the_brink:
            notes.mark(CLOSE_CALLS, who, "came within one wound of death", weight=3)
        elif last.tally.serious_to_end == 1:
            notes.mark(CLOSE_CALLS, who, "came within one Serious wound of death", weight=1)


def blows_in(facts: Sequence[Event]) -> tuple[list[BlowFacts], list[Event]]:
    """A ruling's blows, and its other facts. An attack is one blow; a settlement, one a wound."""
    blows: list[BlowFacts] = []
    others: list[Event] = []
    for fact in facts:
        if not (isinstance(fact, _OF_A_BLOW) or (blows and isinstance(fact, Died))):
            others.append(fact)
            continue
        if not blows or (isinstance(fact, WoundTaken) and blows[-1].one(WoundTaken)):
            blows.append(BlowFacts())
        blows[-1].facts.append(fact)
    return blows, others


def _fates(fates: list[tuple[str, str]]) -> str:
    """A settlement does the same to everyone on a side."""
    sentences: list[str] = []
    for fate, run in groupby(fates, key=lambda each: each[1]):
        names = [name for name, _ in run]
        groups = [names] if len(set(names)) == len(names) else [[name] for name in names]
        sentences += (f"{they(group, 'is', 'are')} {fate}." for group in groups)
    return " ".join(sentences)


def _miss(names: list[str]) -> str:
    if len(names) > 1 and len(set(names)) == 1:
        return f"{names[0]} misses {'twice' if len(names) == 2 else f'{len(names)} times'}."
    return f"{they(names, 'misses', 'miss')}."
