"""Branches: what-if timelines that share a past and never disturb each other."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from scarbook.app.history.differences import Difference, differences
from scarbook.app.reading.views import NOT_IN_JSON
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal, Way
from scarbook.domain.history.revisions import (
    Amended,
    BranchCreated,
    BranchSwitched,
    Head,
    RevisionOpened,
)
from scarbook.domain.text.limits import clean_name
from scarbook.domain.text.matching import key_of, pick


@dataclass(frozen=True)
class Branch:
    name: str
    current: bool
    ruling: int | None
    """The last ruling on it."""
    rulings: int
    whatif: bool = field(default=False, metadata=NOT_IN_JSON)
    """For one that has just been gone to, whether that was in a what-if."""


def branches(work: Transaction) -> list[Branch]:
    return [_describe(work, name) for name in work.history.heads]


def free_name(taken: Iterable[str], name: str) -> str:
    name = clean_name(name)
    if key_of(name) in map(key_of, taken):
        raise Refusal(
            f"There is a branch called {name}. Choose another name.",
            Way("To go to it", "switch", name),
            code="exists",
        )
    return name


def create(work: Transaction, gm: str, name: str, at: int | None) -> Branch:
    """Begin a branch at the present, or just after a ruling."""
    history = work.history
    name, head = free_name(history.heads, name), history.head.but(undone=None)
    if at is not None:
        place = work.standing(at)
        head = Head(revision=place.revision, amendment=amendment_until(work, place.position))
    move = BranchCreated(gm=gm, branch=name, head=head, was=history.head, origin=history.branch)
    work.move_head(move, at)
    return _describe(work, name)


def amendment_until(work: Transaction, position: int) -> int | None:
    """The last one in the past of a branch that begins there. Those of later rulings are not."""
    amendment = work.history.head.amendment
    while amendment and (last := work.log.event(amendment, Amended)[0]).position > position:
        amendment = last.was.amendment
    return amendment


def switch(work: Transaction, gm: str, typed: str) -> Branch:
    history, name = work.history, find_branch(work.history.heads, typed)
    if name != history.branch:
        work.move_head(
            BranchSwitched(gm=gm, branch=name, head=history.heads[name], was=history.head)
        )
    return _describe(work, name)


def diff(work: Transaction, one: str, other: str) -> list[Difference]:
    heads = work.history.heads
    routes = [work.divergence(heads[find_branch(heads, typed)].revision) for typed in (one, other)]
    shared = min(position for position, _ in routes)

    def present(position: int, path: list[int]) -> World:
        world = work.world(shared)
        along = [place.revision for place in work.timeline.places(after=shared, until=position)]
        for id in along + path:
            work.log.revision(id).evolve(world)
        return world

    return differences(work.projections, present(*routes[0]), present(*routes[1]))


def find_branch(names: Iterable[str], typed: str) -> str:
    candidates = [Branch(name, False, None, 0) for name in names]
    return pick(typed, candidates, "There is no branch called").name


def _describe(work: Transaction, name: str) -> Branch:
    revision, current = work.history.heads[name].revision, name == work.history.branch
    if not revision:
        return Branch(name, current, None, 0)
    header, _ = work.log.event(revision, RevisionOpened)
    return Branch(name, current, header.number, header.position)
