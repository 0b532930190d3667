"""Choosing the blows of a scene that are worth telling, and putting them into sentences."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from scarbook.app.recaps.cast import SceneCast
from scarbook.domain.text.english import capital, listed
from scarbook.domain.text.phrases import sentence
from scarbook.projections.words.recap_notes import FATAL, FELLED, Blow, Line, Struck

MOST_WOUNDS = 6
"""On the party, in one scene. Deaths and knock-outs are always told."""
FEW = 3
"""Other wounds are told only to make up so many blows."""


def worth_telling(blows: Sequence[Struck], cast: SceneCast, noted: Collection[int]) -> list[Struck]:
    """A ruling that is `noted` has narration, which needs its blows."""
    fallen = {each.blow.who for each in blows if each.blow.weight == FATAL}
    chosen = [each for each in blows if each.blow.weight >= FELLED or each.ruling in noted]
    wounds = sorted(
        (each for each in blows if each.blow.weight < FELLED and each.ruling not in noted),
        key=lambda each: (each.blow.who in fallen, -each.blow.weight, cast.mook(each.blow.who)),
    )
    chosen += [each for each in wounds if cast.party(each.blow.who)][:MOST_WOUNDS]
    others = [e for e in wounds if not cast.party(e.blow.who) and e.blow.who not in fallen]
    return chosen + others[: max(FEW - len(chosen), 0)]


def told(blows: Sequence[Struck], cast: SceneCast) -> Iterator[Line]:
    """A sentence for each dealer, in the order of their last blows, so the dead strike no more.

    When one of the party falls, that has a sentence to itself, in its place.
    """
    for alone, run in groupby(blows, lambda e: e.blow.weight >= FELLED and cast.party(e.blow.who)):
        by_dealer: dict[object, list[Struck]] = {}
        for each in run:
            dealer = cast.kind(each.blow.by) if each.blow.by else each.blow.source
            key = dealer, each.blow.by_side, alone and each.ruling
            by_dealer[key] = [*by_dealer.pop(key, ()), each]
        yield from (one_sentence(own, cast) for own in by_dealer.values())


def one_sentence(struck: Sequence[Struck], cast: SceneCast) -> Line:
    """Of blows from one dealer, or from mooks of a kind."""
    # A part that is crippled and then destroyed is told as that.
    blows = list({(e.blow.who, e.blow.what or e.blow.verb): e.blow for e in struck}.values())
    first, by_verb = blows[0], dict[str, list[Blow]]()
    for blow in sorted(blows, key=lambda each: each.weight):
        by_verb.setdefault(blow.verb, []).append(blow)
    objects = {verb: _objects(own, cast) for verb, own in by_verb.items()}
    for earlier, later in pairwise(list(objects)):
        if objects[earlier] == objects[later] and len(by_verb[later]) == 1:
            same = by_verb[earlier][0].who == by_verb[later][0].who
            objects[later] = objects[later] if same or by_verb[later][0].what else "another"
    one, several = (
        _predicate(f"{form(verb)} {what}" for verb, what in objects.items())
        + (first.how if len(blows) == 1 and not cast.mook(first.who) else "")
        for form in (_third_person, str)
    )
    if first.by is None:
        clause = f"{capital(first.source)}s {several}" if blows[1:] else f"a {first.source} {one}"
    elif first.by_side:
        clause = cast.side_of(first.by, one, several)
    else:
        clause = cast.they((blow.by for blow in blows if blow.by), one, several)
    return Line(sentence(clause), tuple(dict.fromkeys(each.ruling for each in struck)))


def in_brief(struck: Struck, cast: SceneCast) -> Line:
    """A blow that the story has told already."""
    blow = struck.blow
    to = f" to {cast.who(blow.by)}" if blow.by and not blow.by_side else ""
    return Line(sentence(f"{cast.who(blow.who)} falls{to}"), (struck.ruling,))


def _objects(blows: Sequence[Blow], cast: SceneCast) -> str:
    if not blows[0].what:
        return cast.call(blow.who for blow in blows)
    harm: dict[str, list[str]] = {}
    for blow in blows:
        harm.setdefault(blow.who, []).append(blow.what)
    if len(harm) > 1 and blows[0].joint != "'s " and len({blow.what for blow in blows}) == 1:
        return f"{cast.call(harm)}{blows[0].joint}{blows[0].what} each"
    return _predicate(f"{cast.who(who)}{blows[0].joint}{listed(own)}" for who, own in harm.items())


def _predicate(parts: Iterable[str]) -> str:
    """A list whose items may hold an "and" of their own."""
    *rest, last = parts
    comma = "," if any(" and " in each for each in rest) else ""
    return f"{', '.join(rest)}{comma} and {last}" if rest else last


def _third_person(verb: str) -> str:
    first, space, rest = verb.partition(" ")
    return f"{first}s{space}{rest}"
