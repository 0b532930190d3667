"""Each claim in the recaps of random campaigns, read from its words and set against the state."""

import random
import re
from collections import Counter
from functools import cache

import pytest

from scarbook.app.recaps.write import chronicle
from scarbook.domain.shared.combatants import Died, Revived
from scarbook.domain.shared.fight_facts import FightJoined
from scarbook.domain.text.english import in_words
from scarbook.games.underworld.words.phrases import a_wound
from support.recaps import played_at_random, sitting

NUMBERS = {"a": 1, "an": 1} | {in_words(n): n for n in range(2, 100)}
LIVES = {"Deaths": Died, "Back from the dead": Revived}
HARM = re.compile(r"\.(wound_taken|wound_healed|part_destroyed|died)$")
DYING = re.compile(r"\b(kill|die)s?\b")
FATES = re.compile(r"(.+) (?:is|are|has|have) (dead|fled|yielded|unconscious)")


class Witness:
    """Knows the whole truth, and what one reader calls everyone."""

    def __init__(self, truth, reader):
        self.truth, self.reader = truth, reader
        self.everyone = [each.id for each in truth.status(all=True).combatants]
        self.names = {}
        self.seen = cache(lambda at: {e.id for e in reader.status(all=True, at=at).combatants})
        self.checked = Counter()

    def recall(self, at):
        """Take up the names of all whom the reader had seen by a ruling."""
        self.names = {each.id: each.name for each in self.reader.combatants(self.everyone, at=at)}

    def covers(self, phrase, ids, *, exactly=True):
        """Whether "Jo, two Thugs and three others" is, or is among, those of `ids` who are seen."""
        left = Counter(self.names[id].lower() for id in set(ids) if id in self.names)
        items = re.split(", | and ", phrase.lower())
        for item in sorted(items, key=lambda each: (each not in left, each.endswith(" others"))):
            word, _, kind = item.partition(" ")
            count, kind = (1, None) if item in left else (NUMBERS.get(word), kind)
            stems = (kind, kind.removesuffix("s"), kind.replace("ies", "y")) if kind else ()
            fits = [
                name
                for name in left.elements()
                if name == item or kind == "others" or name.rpartition(" ")[0] in stems
            ]
            if count is None or len(fits) < count:
                return False
            left -= Counter(fits[:count])
        return not (exactly and left)

    def facts(self, rulings, kind):
        found = (fact for n in rulings for fact in self.truth.ruling(n).facts)
        return [fact for fact in found if isinstance(fact, kind)]

    def sides(self, scene):
        """Those who are listed together have shared a side, and each list has its own."""
        last = self.truth.ruling(scene.outcome.rulings[0]).position
        rulings = [e.ruling for e in self.truth.log(fight=f"@{scene.fight}") if e.position <= last]
        ever = {}
        for fact in self.facts(rulings, FightJoined):
            if fact.fight == scene.fight:
                ever.setdefault(fact.side, set()).add(fact.who)
        lists = scene.sides.split(" against ") if scene.sides else []
        fitting = [{n for n in ever if self.covers(e, ever[n], exactly=False)} for e in lists]
        assert all(fitting), scene.sides
        assert len(set().union(*fitting)) >= len(lists), scene.sides
        self.checked["sides"] += len(lists)

    def fates(self, fight, at):
        members = [member for side in fight.sides for member in side.members]
        people = {each.id: each for each in self.truth.combatants([m.id for m in members], at=at)}
        return {
            m.id: m.fate
            or ("retired" if people[m.id].retired else None)
            or (None if getattr(people[m.id], "conscious", True) else "unconscious")
            for m in members
        }

    def outcome(self, scene):
        at, text = scene.outcome.rulings[0], scene.outcome.text
        fight = self.truth.fight(f"@{scene.fight}", at=at)
        seen = self.seen(at)
        fates = {id: fate for id, fate in self.fates(fight, at).items() if id in seen}
        sides = [[member.id for member in side.members] for side in fight.sides]
        standing = [id for id, fate in fates.items() if not fate]
        result, *rest = re.split(r"[.;] ", text.removesuffix("."))
        if found := re.fullmatch(r"(.+) holds? the field", result):
            assert self.covers(found[1], standing), text
            assert any(set(standing) <= set(side) for side in sides), text
        elif found := re.fullmatch(r"It ends with (.+) still standing", result):
            assert fight.state == "ended"
            assert self.covers(found[1], standing), text
        elif found := re.fullmatch(r"(.+)'s side wins|The (\w+) win", result):
            winners = [self.names.get(id, "") for id in sides[fight.winner]]
            assert any(name.startswith(found[1] or found[2][:3]) for name in winners), text
        elif result == "The other side wins":
            assert not seen & set(sides[fight.winner])
        elif found := re.fullmatch(r"(.+) wins?", result):
            assert self.covers(found[1], set(standing) & set(sides[fight.winner])), text
        elif found := re.match(r"(?:A partial victory|Victory) for (.+?), (whose|though)", result):
            named = found[1] == "the other side"
            assert named or any(self.covers(found[1], e, exactly=False) for e in sides), text
        elif result == "No one is left standing":
            assert not standing
        elif result in ("The fight is not over", "The fight is broken off"):
            assert fight.state != "ended"
        else:
            assert fight.state == "ended", text
        self.checked["outcomes"] += 1
        subject = None
        for found in filter(None, map(FATES.fullmatch, rest)):
            subject = subject if found[1] == "another" else found[1]
            theirs = [id for id, fate in fates.items() if fate == found[2]]
            assert self.covers(subject, theirs, exactly=False), text
            self.checked["fates"] += 1

    def killings(self, line):
        found = re.match(r"(.+?) (?:\w+ .*)?\bkills? (.+?)(?: with .*)?\.$", line.text)
        if not found or " fights to " in line.text or " fight to " in line.text:
            return
        deaths = self.facts(line.rulings, Died)
        assert self.covers(found[2], [each.who for each in deaths], exactly=False), line
        subject = re.match(r"(.+?) (kill|cripple|destroy|deal|knock|leave)s? ", line.text)[1]
        killers = [each.killer for each in deaths]
        seen = set.intersection(*map(self.seen, line.rulings))
        if seen.issuperset(killers) and not re.search(", | and |s$", subject):
            assert self.covers(subject, killers, exactly=False), line
        self.checked["killings"] += 1

    def deaths(self, chapter, rulings):
        """The story has each death that the reader may know of, and the list has the party's."""
        cited = {
            n for line in _story(chapter.scenes) for n in line.rulings if DYING.search(line.text)
        }
        for n in rulings:
            assert n in cited or not any(each.who in self.seen(n) for each in self.facts([n], Died))
        people = self.reader.combatants(self.everyone, at=rulings[-1])
        party = {each.id for each in people if each.pc or each.ally}
        listed = [each for t in chapter.tallies if t.heading in LIVES for each in t.entries]
        for tally in (each for each in chapter.tallies if each.heading in LIVES):
            for entry in tally.entries:
                for line in entry.lines:
                    facts = self.facts(line.rulings, LIVES[tally.heading])
                    assert entry.id in [each.who for each in facts], line
        told = [(e.id, line.rulings[0], line.text) for e in listed for line in e.lines]
        happened = [
            (fact.who, n, fact)
            for n in rulings
            for fact in self.facts([n], Died | Revived)
            if fact.who in party and fact.who in self.seen(n)
        ]
        assert sorted(each[:2] for each in told) == sorted(each[:2] for each in happened)
        for (id, n, text), (_, _, fact) in zip(
            *(sorted(each, key=lambda e: e[:2]) for each in (told, happened)), strict=True
        ):
            (who,) = self.truth.combatants([id], at=n)
            assert who.alive == (text == "brought back to life")
            self.recall(n)
            if getattr(fact, "killer", None) in self.seen(n):
                assert self.covers(text.removeprefix("killed by "), [fact.killer]), text
            elif getattr(fact, "killer", None):
                assert text == "killed by someone unseen"
            self.checked["deaths"] += 1

    def healing(self, line):
        closed = [e for e in self.truth.injuries(all=True) if e.healed_ruling in line.rulings]
        ids = {each.name: each.id for each in self.truth.status(all=True).combatants}
        healed = {(self.names.get(ids[each.who]), each.part) for each in closed}
        for listing in re.findall(r"(?:Healed|Regrown): ([^.]+)\.", line.text):
            for name, parts in re.findall(r"(?:^|; )(.+?)'s ([^;]+)", listing):
                for part in re.split(", | and ", re.sub(r" \(“.*?”\)", "", parts)):
                    assert (name, part) in healed, line
                    self.checked["healing"] += 1
        for name in re.findall(r"(?:^|\. )([^.]+) is healed of", line.text):
            assert name in dict(healed), line
            self.checked["healing"] += 1

    def carried(self, chapter, at):
        for each in chapter.carried:
            if each.combatant.id not in self.seen(at):
                continue  # They are as they were last seen.
            (who,) = self.truth.combatants([each.combatant.id], at=at)
            assert who.alive
            assert not (each.unhurt and (who.condition and who.peril))
            assert bool(re.search("Any further (lethal )?wound", each.state)) == who.near_death


@pytest.mark.slow
@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_every_claim_is_true_for_the_gm_and_for_the_players(tmp_path, system):
    checked = Counter()
    for seed in range(6):
        with played_at_random(tmp_path, system, seed).open() as campaign:
            for players in (False, True):
                with campaign.read() as truth, campaign.read(players=players) as reader:
                    witness = Witness(truth, reader)
                    for chapter in chronicle(reader).chapters:
                        _check(chapter, witness)
                checked += witness.checked
    kinds = ("sides", "outcomes", "fates", "killings", "deaths", "healing")
    assert min(checked[kind] for kind in kinds) >= 3, checked


class Record:
    """What has befallen everyone, by id, as the rulings stand at one time."""

    def __init__(self, campaign):
        with campaign.read() as truth:
            self.rulings = {each.ruling: each for each in truth.log()}
            self.alive = {each.id: each.alive for each in truth.status(all=True).combatants}
            open_ones = {each.id for each in truth.injuries(all=True) if not each.healed}
        facts = [fact for ruling in self.rulings.values() for fact in ruling.facts]
        wounds = [each for each in facts if each.topic.endswith(".wound_taken")]
        self.deaths = Counter(each.who for each in facts if isinstance(each, Died))
        self.killings = Counter((e.who, e.killer) for e in facts if isinstance(e, Died))
        self.wounds = Counter((each.who, _called(each)) for each in wounds)
        self.borne = {(each.who, _called(each)) for each in wounds if each.wound in open_ones}
        self.destroyed = Counter((e.who, e.part) for e in wounds if getattr(e, "wounds", 0) == 2)


def _called(wound):
    if hasattr(wound, "part"):
        return f"wound to the {wound.part}"
    return a_wound(wound.severity, wound.scale).removeprefix("a ")


def _claims(sentence, ids, was, left, now):
    """Each claim's kind, and whether one amendment, from `was` to `left`, made it true `now`."""
    if found := re.fullmatch(r"(.+) (?:is|are) (alive|dead) after all", sentence):
        for who in map(ids.get, re.split(", | and ", found[1])):
            more = left.deaths[who] - was.deaths[who]
            lives = found[2] == "alive"
            yield "lives", now.alive[who] == lives and (more < 0 if lives else more > 0)
    elif found := re.fullmatch(r"(.+?) (died|did not die) there after all", sentence):
        for who in map(ids.get, re.split(", | and ", found[1])):
            more = left.deaths[who] - was.deaths[who]
            yield "lives", more > 0 if found[2] == "died" else more < 0
    elif found := re.fullmatch(r"(.+) (?:was|were) killed by (.+) instead", sentence):
        for who in map(ids.get, re.split(", | and ", found[1])):
            died_of = (killer for victim, killer in now.killings if victim == who)
            killing = who, next(died_of) if found[2] == "someone unseen" else ids[found[2]]
            yield (
                "lives",
                left.killings[killing] > was.killings[killing] and killing in now.killings,
            )
    elif found := re.fullmatch(r"(.+)'s (.+) (?:was|were) (crippled|destroyed), not \w+", sentence):
        part = ids[found[1]], found[2]
        more = left.destroyed[part] - was.destroyed[part]
        is_so = more < 0 if found[3] == "crippled" else more > 0 and part in now.destroyed
        yield "regraded", is_so and (part[0], f"wound to the {part[1]}") in now.wounds
    else:
        clauses = re.fullmatch(r"(.+?)( never happened| instead| after all|)", sentence)[1]
        for clause in re.split(", | and ", clauses):
            name, how, called = re.fullmatch(
                r"(.+?)('s| took a| took \w+ fewer) (.+)", clause
            ).groups()
            wound = ids[name], called.replace("wounds", "wound")
            more = left.wounds[wound] - was.wounds[wound]
            if how == "'s":
                yield "gone", more < 0 and wound not in now.borne
            elif how == " took a":
                yield "new", more > 0 and wound in now.wounds
            else:
                yield "fewer", -more >= NUMBERS.get(how.split()[1], 1) and wound in now.wounds


def _corrected_at_random(campaign, type_in, rng, times=14):
    """The record before and after each amendment, by its reason. Some rulings get several."""
    records, now, ruling = {}, Record(campaign), None
    for number in range(times):
        if ruling not in now.rulings or rng.random() < 0.6:
            # A grave wound is several facts, so it is chosen more often.
            facts = [(n, fact) for n, each in now.rulings.items() for fact in each.facts]
            ruling = rng.choice([n for n, fact in facts if HARM.search(fact.topic)])
        who = rng.choice(sorted(now.rulings[ruling].names))
        (victim,) = campaign.status(f"@{who}").combatants
        site = rng.choice(list(getattr(victim, "parts", ["light", "serious"])))
        hit = f'hit "{victim.name}" {site}'
        action, command = rng.choice([("strike", ""), ("amend", hit), ("insert", hit)])
        type_in(f"{action} --yes --mend --reason R{number} {ruling} {command}")
        was, now = now, Record(campaign)
        records[f"R{number}"] = was, now
    return records, now


@pytest.mark.slow
@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_every_correction_is_true_and_is_told_under_its_own_reason(tmp_path, system):
    checked = Counter()
    kinds = ("lives", "gone", "new", "regraded" if system == "chopwood" else "fewer")
    for seed in range(20):
        if seed >= 3 and min(checked[kind] for kind in kinds) >= 2:
            break  # Chance may take longer to bring up every kind of claim.
        with sitting(played_at_random(tmp_path, system, seed, lines=70)) as (campaign, type_in):
            if system == "chopwood":  # Chance seldom destroys a part and spares its owner.
                type_in("session start", "add Tom --pc", *["hit tom arms"] * 2)
            records, now = _corrected_at_random(campaign, type_in, random.Random(seed))
            for players in (False, True):
                with campaign.read() as truth, campaign.read(players=players) as reader:
                    witness, chapters = Witness(truth, reader), chronicle(reader).chapters
                    for chapter in chapters:
                        _check(chapter, witness)
                        _check_corrections(chapter, witness, records, now, checked)
    assert min(checked[kind] for kind in kinds) >= 2, checked


def _check_corrections(chapter, witness, records, now, checked):
    everyone = witness.truth.status(all=True).combatants
    ids = {name: each.id for each in everyone for name in (each.alias, each.name)}
    for line in chapter.corrections:
        if found := re.fullmatch(r"(.+)\. \(#(\d+)(?: of session (\d+))?: (R\d+)\)", line):
            if ruling := now.rulings.get(int(found[2])):
                assert ruling.session in (None, int(found[3] or chapter.session)), line
            for sentence in found[1].split(". "):
                for kind, holds in _claims(sentence, ids, *records[found[4]], now):
                    assert holds, (sentence, line)
                    checked[kind] += 1


def _story(scenes):
    for scene in scenes:
        yield from (line for p in scene.passages if p.voice == "story" for line in p.lines)
        yield from filter(None, [scene.turning_point])


def _check(chapter, witness):
    for scene in chapter.scenes:
        lines = list(_story([scene]))
        if told := [*lines, *filter(None, [scene.outcome])]:
            witness.recall(told[-1].rulings[-1])
        for line in lines:
            witness.killings(line)
            witness.healing(line)
        if scene.outcome:
            witness.sides(scene)
            witness.outcome(scene)
    if chapter.session:
        rulings = witness.truth.chapter(chapter.session)[1]
        last = max(n for n, each in enumerate(rulings) if each.session == chapter.session)
        witness.deaths(chapter, [each.ruling for each in rulings[: last + 1]])
        witness.carried(chapter, rulings[last].ruling)
