"""Short lists that wait beside the log, where every front end finds them."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.messages import Model

M = TypeVar("M", bound=Model)


class Tray(Generic[M]):
    def __init__(self, name: str, holds: type[M]) -> None:
        self._name = name
        self._json = TypeAdapter(list[holds], config={"defer_build": True})  # type: ignore[valid-type]

    def read(self, work: Transaction) -> list[M]:
        return self._json.validate_json(state) if (state := work.desk.tray(self._name)) else []

    def write(self, work: Transaction, items: Iterable[M]) -> None:
        """Every page is drawn again for a change, so the same again is not written."""
        if (items := list(items)) != self.read(work):
            work.desk.put_tray(self._name, self._json.dump_json(items).decode())
