"""The tellings of a game file's facts. Each sentence stands without the others."""

from scarbook.games.files.rules import facts, turns
from scarbook.games.files.rules.book.steps import CHOSEN, filled_in
from scarbook.games.kit.text import capital, listed, singular
from scarbook.games.kit.words import (
    Credit,
    Cure,
    Entry,
    RecapNotes,
    Story,
    Wound,
    known,
    says,
    tell,
    untold,
)

tell.register(
    facts.RulesAdopted, says("The campaign now plays by another file: {title}."), recap=untold
)


@tell.register(recap=untold)
def _(fact: facts.SheetFilled, story: Story) -> None:
    pools = (e for e in fact.pools if known(e.now) and (e.starts_full or e.now))
    stats = (e for e in fact.stats if known(e.value) and (e.given or not e.of_part))
    said = [
        *(_holds(e.title, e.now, e.most) for e in pools),
        *(f"{e.title} {e.value}" for e in stats),
    ]
    if said and not fact.refit:
        story.go_on_about(fact.who, f"{capital(', '.join(said))}.", f"has {', '.join(said)}.")


def _holds(title: str, now: int, most: int | None) -> str:
    return f"{title} {now}" + f" of {most}" * (most is not None)


def _filled(fact: facts.Acted | facts.Said) -> str:
    numbers = {each.key: str(each.value) if known(each.value) else "some" for each in fact.numbers}
    return filled_in(
        fact.says, {**numbers, "text": fact.text, **dict.fromkeys(CHOSEN, fact.chosen)}
    )


def _remarked(fact: facts.Acted | facts.Said, notes: RecapNotes) -> None:
    if fact.for_recap and not notes.cast.mook(fact.who):
        verb, space, rest = (said := _filled(fact).removesuffix(".")).partition(" ")
        several = {"is": "are", "has": "have", "was": "were"}.get(verb) or singular(verb)
        notes.deed(fact.who, said, several + space + rest)


@tell.register(recap=_remarked)
def _(fact: facts.Acted, story: Story) -> None:
    name, words = story.who(fact.who), f" ({listed(fact.words)})" * bool(fact.words)
    joint = " by " if fact.says.startswith("is ") else " from " if fact.is_blow else ", because of "
    by = f"{joint}{story.who(fact.by)}" if fact.by else ""
    if fact.says:
        story.line(f"{name} {_filled(fact)}{by}{words}.")
    else:
        numbers = (str(each.value) for each in fact.numbers if known(each.value))
        given = "".join(f", {each}" for each in (*numbers, fact.chosen, fact.text) if each)
        story.line(f"{name}: {fact.title.lower()}{given}{by}{words}.")


@tell.register(recap=untold)
def _(fact: facts.DieThrown, story: Story) -> None:
    if fact.what != "initiative" and known(fact.face):
        story.gather((story.roller(fact.who), fact.what, fact.face), _rolls)


@tell.register(recap=untold)
def _(fact: facts.FacesUnused, story: Story) -> None:
    story.line(f"Typed, and not needed: {listed(map(str, fact.faces))}.")


def _rolls(dice: list[tuple[str, str, int]]) -> str:
    faces: dict[str, list[str]] = {}
    for _, what, face in dice:
        faces.setdefault(what, []).append(str(face))
    thrown = listed(f"{listed(own)} for the {what}" for what, own in faces.items())
    return f"{dice[0][0]} rolls {thrown}."


@tell.register(recap=untold)
def _(fact: turns.InitiativeTaken, story: Story) -> None:
    faces = [each.face for each in story.about(facts.DieThrown, fact.who)]
    rolled = f", rolling {listed(map(str, faces))}" * (faces not in ([], [fact.total]))
    total = f" ({fact.total}{rolled})" * known(fact.total)
    story.gather(story.roller(fact.who) + total, _initiative)


def _initiative(totals: list[str]) -> str:
    return f"Initiative: {', '.join(totals)}."


def _credit(fact: facts.Harmful) -> Credit | None:
    return Credit(fact.by, fact.who) if fact.first else None


def _loss(fact: facts.PoolChanged) -> list[Entry]:
    wound = Wound(fact.who, fact.title, fact.word or "hurt", fact.by, id=fact.wound)
    return [wound] if fact.wound else []


def _left_with(fact: facts.PoolChanged) -> str:
    if known(fact.now):
        return _holds(fact.title, fact.now, fact.most)
    return f"{fact.title} " * fact.is_part + (fact.word or "hurt")


@tell.register(recap=untold, harm=_loss, credit=_credit, cost=_left_with)
def _(fact: facts.PoolChanged, story: Story) -> None:
    name = story.who(fact.who)
    if known(fact.now):
        held = _holds(fact.title, fact.now, fact.most) + f" ({fact.word})" * bool(fact.word)
        story.go_on_about(fact.who, f"{capital(held)}.", f"has {held}.")
    elif fact.word and (fact.new_word or fact.is_part):
        story.line(
            f"{name}'s {fact.title}: {fact.word}." if fact.is_part else f"{name} is {fact.word}."
        )


def _cures(fact: facts.Mended) -> list[Entry]:
    last = fact.wounds[-1]
    return [Cure(fact.who, scar=fact.scar if e == last else None, wound=e) for e in fact.wounds]


def _whole(fact: facts.Mended, notes: RecapNotes) -> None:
    if notes.cast.party(fact.who) and not fact.is_part:
        notes.deed(fact.who, f"recovers all {fact.title}", f"recover all {fact.title}")
    elif notes.cast.party(fact.who):
        notes.say(f"{notes.who(fact.who)}'s {fact.title} is healed")


@tell.register(recap=_whole, harm=_cures)
def _(fact: facts.Mended, story: Story) -> None:
    changes = story.about(facts.PoolChanged, fact.who)
    if not any(known(each.now) for each in changes):
        story.line(f"{story.who(fact.who)} is healed ({fact.title}).")
    if fact.scar:
        story.more(f"It leaves a scar: {fact.scar}")


def _state(fact: facts.ConditionChanged) -> str:
    if fact.eased:
        return f"less {fact.condition.name} (×{fact.condition.count})"
    return "no longer " * (not fact.holds) + fact.condition.title


def _comes_or_goes(fact: facts.ConditionChanged, notes: RecapNotes) -> None:
    if fact.by_blow and fact.holds and fact.condition.down:
        return  # The blow names it.
    if notes.cast.party(fact.who) or (fact.holds and not notes.cast.mook(fact.who)):
        notes.deed(fact.who, f"is {_state(fact)}", f"are {_state(fact)}")


@tell.register(recap=_comes_or_goes, cost=_state)
def _(fact: facts.ConditionChanged, story: Story) -> None:
    story.line(f"{story.who(fact.who)} is {_state(fact)}.")


def _written(fact: facts.HarmWritten) -> list[Entry]:
    harm = fact.harm
    return [Wound(fact.who, fact.title, f"level {harm.level}", fact.by, harm.text, harm.id)]


@tell.register(
    recap=untold,
    harm=_written,
    credit=_credit,
    cost=lambda fact: f"{fact.harm.text} (level {fact.harm.level})",
)
def _(fact: facts.HarmWritten, story: Story) -> None:
    held = f"level {fact.harm.level} {fact.title}: {fact.harm.text}."
    story.go_on_about(fact.who, capital(held), f"has {held}")


def _erased(fact: facts.HarmEased) -> list[Entry]:
    how = "healed with rest" if fact.with_time else "healed"
    return [] if fact.level else [Cure(fact.who, how, fact.scar, fact.harm)]


def _recovers(fact: facts.HarmEased, notes: RecapNotes) -> None:
    if notes.cast.party(fact.who) and not fact.level:
        notes.deed(fact.who, f"recovers from “{fact.text}”", f"recover from “{fact.text}”")


@tell.register(recap=_recovers, harm=_erased)
def _(fact: facts.HarmEased, story: Story) -> None:
    fate = f"eases to level {fact.level}" if fact.level else "is healed"
    scar = f" It leaves a scar: {fact.scar}" if fact.scar else ""
    story.line(f"{story.who(fact.who)}'s “{fact.text}” {fate}.{scar}")


@tell.register(recap=_remarked)
def _(fact: facts.Said, story: Story) -> None:
    said = _filled(fact)
    story.line(f"{story.who(fact.who)} {said}" + "." * (said[-1:] not in ".!?"))
