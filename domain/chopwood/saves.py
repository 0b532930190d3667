"""What armour's save and Death Instinct have in common."""

from scarbook.domain.dice import Roll
from scarbook.domain.model import Secret


class SavingRoll(Roll):
    """A d6 against a hit on a part. Low is good."""

    part: str
    face: Secret
    stopped: bool

    @property
    def result(self) -> int:
        return self.face

    @property
    def thrown(self) -> str:
        return "d6"

    @property
    def expected(self) -> float:
        return 3.5
