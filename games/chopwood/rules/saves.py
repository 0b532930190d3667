"""The save: whether armour stops a hit, and which pieces pay for it (C14 to C16)."""

from typing import ClassVar, Literal

from scarbook.games import kit
from scarbook.games.chopwood.rules.armour import ArmourDestroyed, ArmourHit
from scarbook.games.chopwood.rules.state import Blow, Fighter, Piece


class SavingRoll(kit.Roll):
    """A d6 against a hit on a part, for armour or for Death Instinct. Low is good."""

    low_is_good = True
    highest: ClassVar[int] = 6
    part: str
    face: kit.Secret
    stopped: bool

    @property
    def result(self) -> int:
        return self.face


class SaveRolled(SavingRoll):
    """A d6 was rolled against the armour over a part. `needed` or under stops the hit."""

    topic = "chopwood.save_rolled"
    purpose = "save"
    needed: kit.Secret


def armour_stops(draft: kit.Draft, who: str, blow: Blow, attacker: str) -> bool:
    """Roll the save, if any piece covers the part, and wear the armour down (C14 to C16)."""
    target = draft.world.get(Fighter, who)
    layers = [piece for piece in target.armour if piece.protects(blow.part)]
    if not layers:
        return False
    faces = [piece for piece in layers for _ in range(piece.chance)][:6]
    label = f"{target.name}'s {blow.part} save, {len(faces)} or under"
    face, source, _ = draft.dice.roll(kit.Die("save", who, attacker, 6, label), blow.save)
    stopped = face <= len(faces)
    draft.emit(
        SaveRolled(
            who=who, source=source, part=blow.part, face=face, needed=len(faces), stopped=stopped
        )
    )
    if stopped:
        chosen = next((piece for piece in layers if piece.id == blow.on), faces[face - 1])
        _dent(draft, who, chosen, "stopped")
    elif blow.through:
        for piece in layers:
            if not piece.intangible:
                _dent(draft, who, piece, "through")
    return stopped


def _dent(draft: kit.Draft, who: str, piece: Piece, cause: Literal["stopped", "through"]) -> None:
    left = piece.hits - 1
    draft.emit(ArmourHit.of(who, piece, cause=cause, hits_left=left))
    if left == 0:
        draft.emit(ArmourDestroyed.of(who, piece))
