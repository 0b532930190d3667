"""Working out someone's sheet from the file, and the values that its formulas can name."""

from collections.abc import Mapping
from fractions import Fraction

from scarbook.games import kit
from scarbook.games.files.rules.book.book import Book, Pool
from scarbook.games.files.rules.book.formulas import Value
from scarbook.games.files.rules.book.reading import read_book
from scarbook.games.files.rules.book.values import LARGEST_NUMBER
from scarbook.games.files.rules.facts import SheetFilled
from scarbook.games.files.rules.state import Character, Gauge, Row, Score
from scarbook.games.kit.text import capital, key_of, quoted


class HasFile(kit.Game):
    text: str
    """That with which the campaign began."""


def text_of(world: kit.World) -> str:
    """That of the file which is in force."""
    changed = world.find(kit.GameFile, "game_file")
    return changed.text if changed else world.game_as(HasFile).text


def book_of(world: kit.World) -> Book:
    return read_book(text_of(world))


class Numbers:
    """A scope with no dice. What it doesn't have is 0."""

    def __init__(self, numbers: Mapping[str, int]) -> None:
        self._numbers = numbers

    def value(self, name: str) -> Value:
        return Fraction(self._numbers.get(name, 0))

    def face(self, throw: kit.Throw) -> int:
        raise AssertionError("the reader allows no dice here")


def numbers_of(who: Character, book: Book) -> dict[str, int]:
    """All that a formula may ask about someone. A tag counts as the condition of its name."""
    tagged = {key_of(each.text) for each in who.tags}
    return {
        **{each.key: each.value for each in who.stats},
        **{each.key: each.now for each in who.pools},
        **{f"{each.key}.max": each.most or 0 for each in who.pools},
        **{each.key: len(who.written(each.slots, each.level)) for each in who.rows},
        **{slots: sum(each.slots == slots for each in who.harms) for slots in book.slots},
        **{each: who.marks(each) or key_of(each) in tagged for each in book.conditions},
        **{"pc": who.pc, "npc": not who.pc, "alive": who.alive, "dead": not who.alive},
        "ally": who.ally,
        "injuries": sum(not each.secret for each in who.lasting_injuries),
    }


def given_of(who: Character) -> dict[str, int]:
    """What the GM has given for them. The rest follows from the file."""
    stats = {each.key: each.value for each in who.stats if each.given}
    return stats | {each.key: each.given for each in who.pools if each.given is not None}


def limits_of(book: Book, key: str) -> range:
    """What the GM may give for a stat or a pool."""
    if stat := book.stats.get(key):
        return range(stat.least, stat.most + 1)
    if key not in book.pools:
        raise kit.Refusal(f"{book.title} has no stat or pool {quoted(key)}.")
    return range(int(book.pools[key].starts_full), LARGEST_NUMBER + 1)


def check_given(book: Book, key: str, value: int) -> None:
    if value not in (allowed := limits_of(book, key)):
        name = capital((book.stats.get(key) or book.pools[key]).title)
        raise kit.Refusal(f"{name} can't be {value}. Choose {allowed[0]:,} to {allowed[-1]:,}.")


def sheet_for(who: Character, book: Book, given: Mapping[str, int]) -> SheetFilled:
    """Whatever a pool has lost stays lost, though that alone doesn't empty it."""
    numbers, stats, pools = dict[str, int](), [], []
    scope, had = Numbers(numbers), {each.key: each for each in who.pools}
    for key, stat in book.stats.items():
        value = given[key] if key in given else stat.default.whole(scope)
        numbers[key] = min(max(value, stat.least), stat.most)
        held = {"secret" if stat.secret else "public": numbers[key]}
        stats.append(
            Score(key=key, title=stat.title, given=key in given, of_part=stat.of_part, **held)
        )
    for key, pool in book.pools.items():
        gauge = _gauge(key, pool, given.get(key), had.get(key), numbers)
        numbers[f"{key}.max"] = gauge.most or 0
        pools.append(gauge)
    rows = (
        Row(slots=key, title=slots.title, level=level, size=size)
        for key, slots in book.slots.items()
        for level, size in enumerate(slots.rows, 1)
    )
    return SheetFilled(who=who.id, stats=tuple(stats), pools=tuple(pools), rows=tuple(rows))


def _gauge(
    key: str, pool: Pool, given: int | None, was: Gauge | None, numbers: Mapping[str, int]
) -> Gauge:
    most = max(pool.most.whole(Numbers(numbers)), 0) if pool.most else None
    if not pool.starts_full:
        if (
            given is not None
            and most is not None
            and given > most
            and not (was and was.given == given)
        ):
            raise kit.Refusal(f"{capital(pool.title)} can't be {given}. Choose 0 to {most:,}.")
        now = was.now if was and was.given == given else given or 0
    else:
        now = most = given or most or 0
        if was and was.starts_full and was.most is not None:
            now = max(was.now + most - was.most, 1) if was.now > 0 else was.now
    gauge = Gauge(
        key=key,
        title=pool.title,
        now=now,
        most=most,
        given=given,
        starts_full=pool.starts_full,
        is_health=pool.starts_full and bool(pool.words or pool.is_part),
        is_part=pool.is_part,
        boxes=pool.boxes,
    )
    return holding(gauge, now, pool, numbers)


def holding(gauge: Gauge, wanted: int, pool: Pool, numbers: Mapping[str, int]) -> Gauge:
    """With as near to a number as its limits allow, and the word for that."""
    about = {**numbers, "max": gauge.most or 0}
    least = pool.least.whole(Numbers(about)) if pool.least else -LARGEST_NUMBER
    now = min(max(wanted, least), LARGEST_NUMBER if gauge.most is None else gauge.most)
    scope = Numbers({**about, "now": now})
    word = next((word for word, test in pool.words.items() if test.holds(scope)), None)
    return gauge.but(now=now, word=word)
