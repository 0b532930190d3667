"""Reading a campaign, as the GM or as the players."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice

from scarbook.app.actors import Actor
from scarbook.app.games import InstalledGame
from scarbook.app.reading.injuries import Recovery, injury_view, recovery
from scarbook.app.reading.stretches import chapter_places, fights_played, standing_amendments
from scarbook.app.reading.viewer import Viewer
from scarbook.app.reading.views import (
    ArmourView,
    Correction,
    GearChangeView,
    HouseRuleView,
    InjuryView,
    Ruling,
    SessionView,
    Status,
)
from scarbook.app.reading.why import causes, rulings_about
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.routing import fight_of, own_fight
from scarbook.domain.decider.state import Combatant, Fight, Routing, Session
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal, Way
from scarbook.domain.history.revisions import Revision
from scarbook.domain.text.matching import key_of
from scarbook.grammar.verbs import WrongUsage
from scarbook.projections.secrets.screen import screen_of
from scarbook.projections.sql.ledger import Injury
from scarbook.projections.sql.state import PRESENT
from scarbook.projections.sql.timeline import Place
from scarbook.projections.views.combatants import CombatantView, FightView, view_of


class Reader:
    """One consistent moment of a campaign. Get one from `with campaign.read()`.

    Wherever a method takes `who`, it is a name as a GM would type it, or `@` and an id.
    Everything that a players' reader returns has been through the GM's screen.

    `transaction`, `finder`, `world`, `viewer` and `actor` are for the other readings in app/. The
    first three hold the GM's secrets, so what is taken from them must go through the `viewer`.
    """

    def __init__(self, transaction: Transaction, actor: Actor, *, players: bool) -> None:
        """A player has no choice of `players`."""
        self.transaction = transaction
        self.actor = actor
        self.players = players or actor.is_player
        self.finder = transaction.finder()
        self.world = self.finder.world
        screen = screen_of(transaction, self.world, players=self.players, character=actor.character)
        self.viewer = Viewer(transaction.projections, self.world, screen)
        # A page asks for the same few of the latest rulings in several ways.
        self._ruling_at = lru_cache(maxsize=16)(self._told_at)
        self.name = screen.campaign(transaction.history.name)
        self.system = transaction.history.system
        self.branch = screen.branch(transaction.history.branch)
        """For players it is "main", or else empty."""
        self.head = transaction.tip.hash
        """The hash of the log's last event. It changes whenever anything does."""
        self.cursor = transaction.tip.version
        """From where `Campaign.changes` gives what follows this moment."""

    @cached_property
    def game(self) -> InstalledGame:
        return self.transaction.playing

    @property
    def shared(self) -> "Reader":
        """For what gets passed round. A player's has only what all of them may see."""
        if not self.actor.is_player:
            return self
        return Reader(self.transaction, Actor(self.actor.name), players=True)

    def status(
        self,
        who: str | None = None,
        *,
        all: bool = False,
        at: int | None = None,
        session: int | None = None,
    ) -> Status:
        """Those in play, or one of them: now, after the ruling `at`, or as a `session` ended.

        `all` adds the dead, the retired, templates and destroyed armour.
        """
        if session is None:
            return self._status(who, all, at, whole_fights=True, onlookers=True)
        if at is not None:
            raise WrongUsage("Give either a ruling or a session to look at, not both.")
        (last,) = self.log(session=session, last=1)
        return replace(self.status(who, all=all, at=last.ruling), session=session)

    def glance(self, who: str | None = None, *, onlookers: bool = True) -> Status:
        """The present, with only those in each fight who are still there. It reads no dead.

        Without `onlookers`, it leaves out whoever is in no open fight.
        """
        return self._status(who, all=False, at=None, whole_fights=False, onlookers=onlookers)

    def _status(
        self, who: str | None, all: bool, at: int | None, *, whole_fights: bool, onlookers: bool
    ) -> Status:
        finder = self._finder_at(at)
        world, chosen = finder.world, self.chosen(who, all, finder)
        viewer = self.viewer.at(world.position)
        templates = [each for each in chosen if each.template] if who is None else []
        chosen = [each for each in chosen if not each.template] if templates else chosen
        open_ones = (each for each in world.open_fights if viewer.screen.sees_fight(each.id))
        members = world.members if whole_fights else world.present
        fights = {each.id: viewer.fight_view(each, world, members(each.id)) for each in open_ones}
        if not onlookers:
            fighters = {m.id for f in fights.values() for side in f.sides for m in side.members}
            chosen = [each for each in chosen if each.id in fighters]
        own = self._own_fight(world)
        return Status(
            campaign=self.name,
            system=self.system,
            game=self.game,
            branch=self.branch,
            ruling=at or self._last_ruling,
            session=world.table.session,
            day=world.table.day,
            date=viewer.date(world.table.day),
            combatants=viewer.combatants(chosen, world, destroyed=all),
            templates=viewer.combatants(templates, world),
            fight=fights[own.id] if own else None,
            fights=tuple(fights.values()),
        )

    def injuries(self, who: str | None = None, *, all: bool = False) -> list[InjuryView]:
        """The ledger, healed wounds too: of one combatant, of those in play, or of `all`."""
        state, show = self.transaction.state(), self.viewer.screen.show
        ledger = (show(each) for one in self.chosen(who, all) for each in state.injuries(one.id))
        return [injury_view(self.viewer, injury) for injury in ledger if injury]

    def recovery(self) -> Recovery:
        """When the party is next whole."""
        return recovery(self.viewer, self.viewer.screen.finder(self.finder).world)

    def armour(self, who: str | None = None, *, all: bool = False) -> list[ArmourView]:
        """Each piece with its history, destroyed ones too, for the same choice of combatants."""
        return [
            ArmourView(who=wearer.name, piece=piece, history=self.gear_history(piece.id))
            for wearer in self.viewer.combatants(self.chosen(who, all), self.world)
            for piece in wearer.armour
        ]

    def why(self, who: str, part: str | None = None) -> list[Ruling]:
        """The rulings behind someone's wounds and death, or behind one part or piece of gear.

        Each is cut down to the facts that concern them.
        """
        return self._told(causes(self.transaction, self.viewer.screen, who, part))

    def story_of(self, injury: str) -> list[Ruling]:
        """The same for one entry of the ledger, by its id: the blow, its care and its cure."""
        entry = self.world.find(Injury, injury)
        if not (seen := entry and self.viewer.screen.show(entry)):
            return []
        return self._told(rulings_about(self.transaction, seen.who, [seen]))

    def day_of(self, ruling: int) -> int:
        """The story day on which a ruling left the campaign."""
        return self._finder_at(ruling).world.table.day

    def _told(self, found: Iterable[tuple[Place, Revision]]) -> list[Ruling]:
        rulings = (self.viewer.ruling(revision, place.fight) for place, revision in found)
        return [ruling for ruling in rulings if ruling.facts]

    def log(
        self,
        *,
        who: str | Sequence[str] | None = None,
        fight: str | int | None = None,
        session: int | None = None,
        last: int | None = None,
        gm: str | None = None,
    ) -> Iterator[Ruling]:
        """The rulings that stand, oldest first. Use them up before the reader is closed.

        Several of `who` give the rulings of them all.
        """
        if session is not None:
            self.session(session)
        people = (
            set[str]().union(*self.each_of([who] if isinstance(who, str) else who or ())) or None
        )
        fight = None if fight is None else self.fight(fight).id
        timeline = self.transaction.timeline
        choose = timeline.places if last is None else timeline.backwards
        rulings = self.rulings_at(choose(who=people, fight=fight, session=session))
        # Players don't learn whose a ruling was, or in which fight, by asking for it.
        wanted = (
            each
            for each in rulings
            if gm is None or key_of(each.gm) == key_of(gm)
            if not people or not people.isdisjoint(each.names)
            if fight in (None, each.fight_id)
        )
        if last is None:
            return wanted
        return reversed([each for _, each in zip(range(last), wanted, strict=False)])

    def ruling(self, number: int) -> Ruling:
        place = self.transaction.timeline.at(self._position(number))
        assert place
        return self._ruling_at(place)

    def chapter(self, session: int | None = None) -> tuple[SessionView | None, list[Ruling]]:
        """A game session (with none, the latest) and the rulings that its recap tells.

        Those are its own, those made since the session before, and for the latest session those
        made after it. A campaign that has no sessions is one chapter.
        """
        if session is None and not self.world.table.sessions:
            return None, list(self.log())
        found = self.session(session)
        return found, list(self.rulings_at(chapter_places(self.transaction, found.number)))

    def combatants(self, ids: Iterable[str], *, at: int | None) -> tuple[CombatantView, ...]:
        """Those of `ids` who existed just after the ruling `at`, or now, under their present names.

        Players get someone who has been hidden again as they last saw them.
        """
        world = self._under_present_names(ids := list(ids), at)
        found = sorted(world.find_all(Combatant, ids), key=lambda each: each.order)
        return self.viewer.combatants(found, world, gone=True)

    def _under_present_names(self, ids: Iterable[str], at: int | None) -> World:
        world = self._finder_at(at).world
        found = world.find_all(Combatant, ids)
        present = self.world.find_all(Combatant, (each.id for each in found))
        for then, now in zip(found, present, strict=True):
            world.put(then.but(name=now.name))
        return world

    def replayed(self, fight: FightView, at: int) -> FightView:
        """As it was just after a ruling, under the names that the log now uses."""
        world = self._under_present_names((m.id for side in fight.sides for m in side.members), at)
        return self.viewer.fight_view(world.get(Fight, fight.id), world)

    def party_ever(self) -> tuple[CombatantView, ...]:
        """The dead and the retired too."""
        party = [each for each in self.world.everyone("party") if not each.template]
        return self.viewer.combatants(party, self.world, destroyed=False)

    def party(self, at: int | None = None) -> list[str]:
        """The ids of the party who are in play, now or just after the ruling `at`."""
        world = self._finder_at(at).world
        screen = self.viewer.screen.at(world.position)
        then = world.find_all(Combatant, (each.id for each in self.world.everyone("party")))
        return [each.id for each in then if each.active and screen.name(each)]

    def fights(self, *, last: int | None = None) -> list[FightView]:
        """Every fight, or the `last` that were played in, oldest first."""
        if last is None:
            sees = self.viewer.screen.sees_fight
            found = [each for each in self.transaction.state().fights() if sees(each.id)]
        else:
            ids = islice(self._fights_played(), last)
            found = sorted((self.world.get(Fight, id) for id in ids), key=lambda f: f.number)
        return [self.viewer.fight_view(each, self.world) for each in found]

    def fights_around(self, fight: FightView) -> tuple[FightView | None, FightView | None]:
        """The one that began before it, and the one after."""
        known = self.transaction.state().fights()

        def first_seen(fights: Iterable[Fight]) -> FightView | None:
            seen = (each for each in fights if self.viewer.screen.sees_fight(each.id))
            return next((self.viewer.fight_view(each, self.world, ()) for each in seen), None)

        place = [each.id for each in known].index(fight.id)
        return first_seen(reversed(known[:place])), first_seen(known[place + 1 :])

    def open_fights(self, at: int) -> list[str]:
        """The ids of those that were open just after a ruling."""
        world = self._finder_at(at).world
        sees = self.viewer.screen.at(world.position).sees_fight
        return list(filter(sees, world.table.open_fights))

    def fight(self, which: str | int | None = None, *, at: int | None = None) -> FightView:
        """A fight by name, by number, or by `@` and its id. With none, one's own or the latest.

        With `at`, it is as it was just after that ruling.
        """
        finder = self._finder_at(at)
        world = finder.world
        if which is None:
            own = self._own_fight(world)
            which = f"@{own.id if own else next(self._fights_played(), '')}"
        seen = self.viewer.screen.finder(finder).fight(str(which))
        return self.viewer.fight_view(world.get(Fight, seen.id), world)

    def sessions(self) -> list[SessionView]:
        return [self._session(each) for each in self.transaction.state().sessions()]

    def session(self, number: int | None = None) -> SessionView:
        """A game session by number. With none, the latest."""
        latest = self.world.table.sessions
        if found := self.world.find(Session, str(latest if number is None else number)):
            return self._session(found)
        if not latest:
            raise Refusal("No game session has been started.", Way("To start one", "session start"))
        raise Refusal(f"There is no session {number}. The latest is session {latest}.")

    def session_range(self, sessions: int | range | None) -> range | None:
        """One game session or several, which must all have been started."""
        chosen = range(sessions, sessions + 1) if isinstance(sessions, int) else sessions
        for number in (chosen.start, chosen.stop - 1) if chosen is not None else ():
            self.session(number)
        return chosen

    def house_rules(self) -> list[HouseRuleView]:
        rules = self.transaction.game.all_house_rules
        return [view_of(rule, HouseRuleView, value=rule.value(self.world)) for rule in rules]

    def corrections(self, session: int | None = None) -> list[Correction]:
        """The amendments that stand: all, or those made in a game session or to its rulings."""
        amendments = standing_amendments(self.transaction, session)
        found = [self.viewer.correction(each, self.transaction.log) for each in amendments]
        return [c for c in reversed(found) if any(r and r.facts for r in (c.before, c.after))]

    @cached_property
    def _last_ruling(self) -> int | None:
        """The latest that this reader sees."""
        work, facts_of = self.transaction, self.viewer.facts_of
        places = work.timeline.backwards()
        seen = (p for p in places if not self.players or facts_of(work.log.revision(p.revision)))
        return next((each.ruling for each in seen), None)

    def _own_fight(self, world: World) -> Fight | None:
        """A player's is their character's. Without one, it is the latest that is open."""
        actor = self.actor
        seen = self.viewer.screen.finder(replace(self.finder, world=world)).world
        if actor.character:
            own = fight_of(seen, actor.character)
        else:
            own = own_fight(seen.fork(Routing(gm=actor.name)))
        return own or next(reversed(seen.open_fights), None)

    def _fights_played(self) -> Iterator[str]:
        return filter(self.viewer.screen.sees_fight, fights_played(self.transaction))

    def _position(self, ruling: int | None) -> int:
        try:
            return PRESENT if ruling is None else self.transaction.standing(ruling).position
        except Refusal:
            if not self.players:
                raise
        # The GM's refusal names the branch.
        raise Refusal(f"There is no ruling #{ruling}.", Way("To see them", "log"))

    def _finder_at(self, ruling: int | None) -> Finder:
        return self.finder if ruling is None else self.transaction.finder(self._position(ruling))

    def chosen(
        self, who: str | None, all: bool, finder: Finder | None = None, *, past: bool = False
    ) -> list[Combatant]:
        """One combatant, or those in play of a range, the party or everyone, or `all` of those."""
        finder = finder or self.finder
        if who is None:
            return list(finder.directory.combatants()) if all else finder.world.active()
        seen = self.viewer.screen.finder(finder, past=past)
        if not seen.is_group(who):
            return [finder.world.get(Combatant, seen.combatant(who).id)]
        ids = (each.id for each in seen.members(who) if all or each.active)
        return finder.world.find_all(Combatant, ids)

    def each_of(self, names: Iterable[str]) -> list[set[str]]:
        """For each name or group, the ids of all whom it has ever meant."""
        return [{each.id for each in self.chosen(name, all=True, past=True)} for name in names]

    def rulings_at(self, places: Iterable[Place]) -> Iterator[Ruling]:
        return (ruling for ruling in map(self._ruling_at, places) if ruling.facts)

    def _told_at(self, place: Place) -> Ruling:
        return self.viewer.ruling(self.transaction.log.revision(place.revision), place.fight)

    def gear_history(self, gear: str, until: int = PRESENT) -> tuple[GearChangeView, ...]:
        history = self.transaction.timeline.gear_history(gear, until)
        return tuple(
            view_of(e, GearChangeView, who=self.viewer.at(self._position(e.ruling)).who(e.who))
            for e in filter(None, map(self.viewer.screen.show, history))
        )

    def _session(self, session: Session) -> SessionView:
        title = (self.viewer.screen.show(session) or session).title
        return view_of(session, SessionView, number=int(session.id), title=title)
