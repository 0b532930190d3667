"""Who is acting, and what they may do. Every front end is held to this."""

from __future__ import annotations

from dataclasses import dataclass

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.state import Combatant
from scarbook.domain.errors import Refusal, Way


@dataclass(frozen=True)
class Actor:
    """A GM, the player of one character, or an onlooker."""

    name: str
    """As the log has it."""
    character: str | None = None
    is_onlooker: bool = False
    """They read what all the players may, and do nothing."""

    @classmethod
    def playing(cls, character: Combatant) -> Actor:
        if not character.pc or character.template:
            make_one = Way("To make them one", "edit", character.name, pc=True)
            raise Refusal(f"{character.name} is no player character.", make_one)
        return cls(f"{character.alias or character.name} (player)", character.id)

    @property
    def is_player(self) -> bool:
        return self.character is not None or self.is_onlooker

    def check_takes_part(self) -> None:
        if self.is_onlooker:
            raise Refusal("You can only read. Ask a GM for a character.", code="forbidden")

    def check_is_gm(self) -> None:
        if self.is_player:
            raise Refusal("Only a GM may do that. Ask yours.", code="forbidden")

    def check_kind(self, command: Command) -> None:
        """Before any name in it is looked up."""
        if not getattr(command, "open_to_players", False):
            self.check_is_gm()

    def own(self, command: Command, seen: Finder) -> Command:
        """The command, if this actor may make it. A player's loose roll is their character's."""
        if not self.is_player:
            return command
        if getattr(command, "secret", False):
            raise Refusal("Only a GM may keep a secret.", code="forbidden")
        who = seen.combatant(vars(command)["who"] or f"@{self.character}")
        if who.id != self.character or not who.pc:
            raise Refusal("A player acts for their own character alone.", code="forbidden")
        return command.but(who=f"@{who.id}")
