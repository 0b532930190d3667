"""A limit on how often something may happen."""

import time


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._at_once, self._a_second = at_once, a_second
        self._spare, self._then = float(at_once), time.monotonic()

    def spend(self) -> bool:
        """Whether there was one to spend. Asking in vain costs nothing."""
        now = time.monotonic()
        spare = min(self._at_once, self._spare + (now - self._then) * self._a_second)
        if allowed := spare >= 1:
            self._spare, self._then = spare - 1, now
        return allowed
