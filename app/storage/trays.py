"""Short lists that wait beside the log, where every front end finds them."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.messages import Model

M = TypeVar("M", bound=Model)


class Tray(Generic[M]):
    def __init__(self, name: str, holds: type[M], *, is_shown: bool = True) -> None:
        """If it `is_shown`, every page is drawn again when it changes."""
        self._name, self._is_shown = name, is_shown
        self._json = TypeAdapter(list[holds], config={"defer_build": True})  # type: ignore[valid-type]

    def read(self, work: Transaction) -> list[M]:
        return self._json.validate_json(state) if (state := work.desk.tray(self._name)) else []

    def write(self, work: Transaction, items: Iterable[M]) -> None:
        if (items := list(items)) != self.read(work):
            state = self._json.dump_json(items).decode()
            work.desk.put_tray(self._name, state, is_shown=self._is_shown)
