"""What a GM waits for at the table, in a long campaign against a short one."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from sqlalchemy import Column, Integer, LargeBinary, MetaData, NullPool, Table, create_engine, event

from benchmarks.campaigns import Campaigns
from benchmarks.ratios import Ratio, interleaved, p95, timed
from benchmarks.seat import Seat, open_a_duel, seated
from scarbook.games.chopwood.rules.attacks import FightDieRolled

Samples = defaultdict[str, list[float]]
Turn = Callable[[Samples], None]
"""A few timed commands, which leave the game as they found it."""

RULINGS_BACK = 20


def play(campaigns: Campaigns) -> Iterator[Ratio]:
    long, short = _long_and_short(campaigns, _duelling, sittings=25, turns=8)
    for name in ("duel", "undo", "status"):
        measure = f"`{name}` in `play`, {campaigns.long:,} events against {campaigns.short:,}"
        yield Ratio(measure, median(long[name]), median(short[name]), "at most", 1.2)


def commit(campaigns: Campaigns) -> Iterator[Ratio]:
    samples = Samples(list)
    with campaigns.copy(campaigns.long) as path, seated(path) as seat:
        duelling, bare = _duelling(seat), _bare(path.parent)
        interleaved(5, partial(duelling, Samples(list)), partial(bare, Samples(list)))
        interleaved(700, partial(duelling, samples), partial(bare, samples))
    measure = "A durable `duel` in `play`, against a bare five-row commit, at p95"
    yield Ratio(measure, p95(samples["duel"]), p95(samples["bare"]), "at most", 4)


def history(campaigns: Campaigns) -> Iterator[Ratio]:
    sizes = f"{campaigns.long:,} events against {campaigns.short:,}"
    long, short = _long_and_short(campaigns, _amending, sittings=30, turns=1)
    measure = f"`amend` {RULINGS_BACK} back, {sizes}"
    yield Ratio(measure, median(long["amend"]), median(short["amend"]), "at most", 1.5)
    long, short = _long_and_short(campaigns, _recapping, sittings=1, turns=40)
    yield Ratio(f"`recap`, {sizes}", median(long["recap"]), median(short["recap"]), "at most", 1.5)


def _long_and_short(
    campaigns: Campaigns, prepare: Callable[[Seat], Turn], *, sittings: int, turns: int
) -> tuple[Samples, Samples]:
    """Measuring adds events, so each sitting has a fresh copy of the short campaign."""
    long, short = Samples(list), Samples(list)
    with campaigns.copy(campaigns.long) as long_path:
        for _ in range(sittings):
            with (
                campaigns.copy(campaigns.short) as short_path,
                _sitting(long_path, prepare) as long_turn,
                _sitting(short_path, prepare) as short_turn,
            ):
                interleaved(turns, partial(long_turn, long), partial(short_turn, short))
    return long, short


@contextmanager
def _sitting(path: Path, prepare: Callable[[Seat], Turn]) -> Iterator[Turn]:
    with seated(path) as seat:
        start = seat.campaign.status().ruling
        turn = prepare(seat)
        turn(Samples(list))  # The first use of a command or a query also builds it.
        yield turn
        while seat.campaign.status().ruling != start:
            seat.campaign.undo()


def _duelling(seat: Seat) -> Turn:
    duels = open_a_duel(seat)

    def turn(samples: Samples) -> None:
        samples["duel"] += [seat.type(duel) for duel in duels]
        samples["status"].append(seat.type("status"))
        samples["undo"] += [seat.type("undo") for _ in duels]

    return turn


def _amending(seat: Seat) -> Turn:
    """Has the winner of a duel lose it. The campaigns all end alike, so it is the same duel."""
    with seat.campaign.read() as reader:
        earlier = list(reader.log(last=3 * RULINGS_BACK))[:-RULINGS_BACK]
    duel = next(each for each in reversed(earlier) if (each.typed or "").startswith("duel"))
    winner, loser = (fact for fact in duel.facts if isinstance(fact, FightDieRolled))
    line = (
        f"amend --yes --drop-conflicts {duel.ruling} "
        f"duel @{winner.who} {winner.part} 1, @{loser.who} {loser.part} 4"
    )

    def turn(samples: Samples) -> None:
        samples["amend"].append(seat.type(line))
        seat.type("undo")

    return turn


def _recapping(seat: Seat) -> Turn:
    return lambda samples: samples["recap"].append(seat.type("recap"))


def _bare(folder: Path) -> Turn:
    store = bare_commit(folder)
    return lambda samples: samples["bare"].extend(timed(store) for _ in range(3))


def bare_commit(folder: Path) -> Callable[[], None]:
    """Commits that are as durable as a ruling, on the same disk, and do nothing else.

    Each opens the file, and has folded its -wal into it before it returns.
    """
    engine = create_engine(f"sqlite:///{folder / 'bare.db'}", poolclass=NullPool)
    durable = "PRAGMA fullfsync=ON; PRAGMA synchronous=FULL"
    event.listen(engine, "connect", lambda connection, _: connection.executescript(durable))
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    columns = Column("id", Integer, primary_key=True), Column("state", LargeBinary)
    table = Table("rows", MetaData(), *columns)
    table.create(engine)
    insert, rows = table.insert(), [{"state": bytes(200)}] * 5

    def store() -> None:
        with engine.connect() as connection:
            connection.execute(insert, rows)
            connection.commit()
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()

    return store
