"""A ruling that has just been made, or that is to come, as text."""

from collections.abc import Iterator

from scarbook.app import Ruling
from scarbook.app.requests.games import ChangeGame
from scarbook.app.requests.orders import Declare, ListOrders, Standing
from scarbook.app.requests.petitions import Allow, AskFor, Decline, ListPetitions, Waiting
from scarbook.app.requests.rosters import BringInRoster, PreviewRoster
from scarbook.app.requests.rulings import Rule
from scarbook.app.rulings.petitions import PetitionView
from scarbook.app.rulings.roster_preview import RosterPreview
from scarbook.documents.text.lines import ruling_lines, writer
from scarbook.domain.text.lines import Line, Styled


@writer.register
def _made(request: Rule | Allow | BringInRoster | ChangeGame, made: Ruling) -> Iterator[Line]:
    yield from ruling_lines(made)
    if where := "the what-if" if made.whatif else made.branch and f"the branch {made.branch}":
        yield Styled(f"{' ' * len(f'#{made.ruling}  ')}(In {where}.)", "cyan")


@writer.register
def _orders(request: Declare | ListOrders, found: Standing) -> Iterator[str]:
    for each in found["orders"]:
        roll = "" if each.roll is None else f" Thrown: {each.roll}."
        yield f"{each.who} will attack {each.told}.{roll}"
    if not found["orders"]:
        yield "The order is cleared." if isinstance(request, Declare) else "No orders stand."


@writer.register
def _dry_run(request: PreviewRoster, preview: RosterPreview) -> Iterator[Line]:
    yield from preview.lines
    yield "This was a dry run. Nothing was stored."


@writer.register
def _requests(request: AskFor | ListPetitions, found: Waiting) -> Iterator[str]:
    for each in found["requests"]:
        yield f"{each.id}  {each.text} It waits for {each.awaits or 'a GM'}."
    if not found["requests"]:
        yield "No request is waiting."


@writer.register
def _declined(request: Decline, found: dict[str, PetitionView]) -> Iterator[str]:
    yield f"Declined: {found['declined'].text}"
