"""A game file, as the shared core sees it."""

from fractions import Fraction

from scarbook.games import kit
from scarbook.games.files.rules.body import Body
from scarbook.games.files.rules.book.reading import read_book
from scarbook.games.files.rules.combatants import FileSheet
from scarbook.games.files.rules.interpreter import Frame, Run
from scarbook.games.files.rules.overruling import Heal, finish_healing
from scarbook.games.files.rules.sheet import HasFile, book_of, text_of
from scarbook.games.files.rules.state import Character, FileFight
from scarbook.games.files.rules.turns import TURNS


class FileGame(HasFile):
    """Its rulings go by the file that their world has in force, which need not be its own."""

    system = "file"
    messages = kit.messages_in("scarbook.games.files.rules")
    combatant = Character
    fight = FileFight
    heal_all = Heal
    attacks_are_rounds = False

    def __init__(self, text: str) -> None:
        self.text, self.book = text, read_book(text)
        self.sheet = FileSheet(self.book)
        self.add = self.sheet.add

    text_in_force = staticmethod(text_of)

    def revive(self, draft: kit.Draft, who: str) -> None:
        """Unless the file says how, they have 1 in each pool of health, and no condition."""
        body = Body(draft, who).refit()
        if "revive" in body.book.actions:
            Run(body).action("revive", Frame("return"))
            return
        for gauge in (each for each in body.who.pools if each.is_health and each.now < 1):
            body.set(gauge.key, 1)
        body.end_conditions("heal")

    def heal_with_time(self, draft: kit.Draft, who: str, wound: str, scar: str | None) -> None:
        """A pool's losses share their day, and it fills when the last of them is due."""
        body = Body(draft, who, scar=scar)
        last = {each.pool: each.id for each in body.who.losses}
        if all(each.id != wound or last[each.pool] == wound for each in body.who.losses):
            body.close(wound, with_time=True)
            finish_healing(body)

    def after_ruling(self, draft: kit.Draft) -> None:
        TURNS.name_the_unplaced(draft)
        super().after_ruling(draft)

    def after_fight(self, draft: kit.Draft, fight: kit.Fight) -> None:
        for who in draft.world.find_all(Character, (e.who for e in draft.world.members(fight.id))):
            if who.alive and not kit.fight_of(draft.world, who.id):
                Body(draft, who.id).end_conditions("fight")

    def after_rest(self, draft: kit.Draft) -> None:
        """The file's own steps are for the party, and their `count` is the days that passed."""
        for who in draft.world.active():
            Body(draft, who.id).end_conditions("rest")
        days = [each.days for each in draft.facts if isinstance(each, kit.DaysPassed)][-1]
        for who in kit.party_of(draft.world) if "rest" in book_of(draft.world).actions else ():
            Run(Body(draft, who.id).refit()).action(
                "rest", Frame("rest", {"count": Fraction(days)})
            )
