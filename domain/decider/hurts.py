"""What is wrong with someone, in terms that fit any game: wounds, injuries and their care."""

from typing import NamedTuple

from scarbook.domain.decider.messages import Id, Model, Public


class Hurt(NamedTuple):
    """A wound or a lasting injury that has not healed."""

    id: str
    name: str
    """What a GM types for it: "arms", "serious"."""
    label: str
    """What follows "Mara's": "wound to the arms", "Serious wound"."""
    severity: str
    day: int
    part: str | None = None
    """A part's wounds heal together, and share a drawback."""
    drawback: str | None = None
    """What it costs, until the GM says otherwise."""
    dormant: bool = False
    """Whether it is in a part that their present shape lacks, so that it has no effect."""
    lasting: bool = False
    secret: bool = False

    @property
    def title(self) -> str:
        """As "arms", "Serious wound" or "Broken nose"."""
        return self.name if self.part or self.lasting else self.label

    @property
    def site(self) -> str:
        """What it shares with the wounds that count as one with it."""
        return self.part if self.part and not self.lasting else self.id


class LastingInjury(Model):
    """Harm outside the game's own wounds, such as a broken nose or a curse."""

    id: Id
    text: str
    part: str | None
    day: Public
    secret: bool

    @property
    def gm_only(self) -> bool:
        return self.secret

    @property
    def hurt(self) -> Hurt:
        wound = Hurt(self.id, self.text, f"injury “{self.text}”", "injury", self.day, self.part)
        return wound._replace(lasting=True, secret=self.secret)


class Care(Model):
    """What the GM has said of one hurt."""

    hurt: Id
    secret: bool = False
    heals_on: Public | None = None
    scar: str | None = None
    """What it will leave on that day."""
    drawback: str | None = None
    minus: Public = 0
    prosthetic: bool = False

    @property
    def gm_only(self) -> bool:
        return self.secret


class Effect(NamedTuple):
    """Something that changes its owner's rolls."""

    cause: str
    amount: int
    secret: bool = False
