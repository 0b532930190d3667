"""Orders as text."""

from collections.abc import Iterator

from scarbook.app.requests.orders import Declare, ListOrders, Standing


def _orders(request: Declare | ListOrders, found: Standing) -> Iterator[str]:
    for each in found["orders"]:
        roll = "" if each.roll is None else f" Thrown: {each.roll}."
        yield f"{each.who} will attack {each.told}.{roll}"
    if not found["orders"]:
        yield "The order is cleared." if isinstance(request, Declare) else "No orders stand."


WRITERS = {Declare: _orders, ListOrders: _orders}
