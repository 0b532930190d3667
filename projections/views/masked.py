"""A number that the reader may not see."""

from typing import NoReturn, Self


class Masked:
    """The value is gone. It prints as ? and is null in JSON, as is all that is reckoned from it."""

    def __repr__(self) -> str:
        return "?"

    def __format__(self, spec: str) -> str:
        return "?"

    def __bool__(self) -> bool:
        return False

    def _unknown(self, *_: object) -> Self:
        return self

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __abs__ = _unknown
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = _unknown

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("This number is hidden from players, so it has no value to use")

    __lt__ = __le__ = __gt__ = __ge__ = __int__ = __float__ = __index__ = _refuse


MASKED = Masked()


def known(*numbers: object) -> bool:
    """Whether the reader may see all these numbers."""
    return not any(isinstance(number, Masked) for number in numbers)
