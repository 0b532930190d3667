"""Reading a whole log back, against eventsourcing's stock way of doing so."""

from collections.abc import Iterator
from contextlib import closing
from statistics import median

from benchmarks.campaigns import Campaigns
from benchmarks.ratios import Ratio, interleaved, timed
from benchmarks.stock import Stock
from benchmarks.story import MOOKS
from scarbook.app import Campaign
from scarbook.app.chopwood import Add
from scarbook.app.storage.open import Storage
from scarbook.domain.decider.world import World
from scarbook.store.locations import open_database

ROUNDS = 5


def replay(campaigns: Campaigns) -> Iterator[Ratio]:
    with (
        campaigns.copy(campaigns.middling) as path,
        closing(open_database(path)) as database,
        closing(Stock(path.with_name("stock.db"))) as stock,
    ):
        storage = Storage(database)
        with storage.reading() as work:
            events = work.tip.version
            stock.copy(work)
        if _as_json(stock.replay()) != _as_json(_replay(storage)):
            raise RuntimeError("The two replays end in different states, so can't be compared")
        seconds = interleaved(
            ROUNDS,
            lambda: timed(lambda: _replay(storage)),
            lambda: timed(stock.replay),
            lambda: timed(storage.rebuild),
        )
    ours, stocks, rebuilt = (events / median(each) for each in seconds)
    against = f"{campaigns.middling:,} events, against the stock `repository.get`"
    yield Ratio(f"Replaying {against}", ours, stocks, "at least", 3, "events/s")
    yield Ratio(f"`rebuild` of {against}", rebuilt, stocks, "at least", 1, "events/s")


def correcting(campaigns: Campaigns) -> Iterator[Ratio]:
    with campaigns.copy(campaigns.middling) as path, Campaign.open(path) as campaign:
        name, die = next(iter(MOOKS.items()))
        first = Add(name=name, die=die, template=True, wound_limit=3)
        previews, rebuilds = interleaved(
            ROUNDS, lambda: timed(lambda: campaign.amend(1, first)), lambda: timed(campaign.rebuild)
        )
        size = f"{campaigns.middling:,} events"
        measure = f"Previewing a correction to the first ruling of {size}, against `rebuild`"
        yield Ratio(measure, median(previews), median(rebuilds), "at most", 2)
        opening = [timed(lambda: campaign.whatif().discard()) for _ in range(ROUNDS)]
        yield Ratio(
            f"`whatif` and `discard` at {size}, against a second", median(opening), 1, "at most", 1
        )


def _replay(storage: Storage) -> World:
    """The present, from the log alone: every hash checked, and every standing event validated."""
    with storage.reading() as work:
        world = World(work.game)
        for revision in work.log.lineage(work.history.head.revision):
            for fact in revision.facts:  # The stock replay has the facts alone too.
                fact.evolve(world)
    return world


def _as_json(world: World) -> dict[tuple[str, str], str]:
    """The stock transcoder gives tuples back as lists, which only JSON takes for the same."""
    return {key: entity.model_dump_json(warnings=False) for key, entity in world.changed.items()}
