"""The one retry: after damaged projections have been rebuilt."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from scarbook.store.errors import Mended

P = ParamSpec("P")
T = TypeVar("T")


def again_once_mended(action: Callable[P, T]) -> Callable[P, T]:
    """Run an action a second time if it met damaged projections, which have now been rebuilt."""

    @wraps(action)
    def attempt(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return action(*args, **kwargs)
        except Mended:
            return action(*args, **kwargs)

    return attempt
