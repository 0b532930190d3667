"""One campaign as the console serves it: who holds which link, and who is in a what-if."""

import threading
import time
from collections import defaultdict, deque

from scarbook.app import Campaign, Refusal, WhatIf
from scarbook.app.reading.watching import Watcher
from scarbook.app.rulings.entered import EnteredDice
from scarbook.domain.text.matching import key_of
from scarbook.web.console.grammar import Grammar
from scarbook.web.console.limits import Rates
from scarbook.web.console.links import HOST, Holder, Links
from scarbook.web.pages.site import Site
from scarbook.web.server.access import Audience
from scarbook.web.server.long_poll import LivePages, Page
from scarbook.web.server.run import Host

_SECONDS_FOR_A_NOTICE = 300


class Room:
    def __init__(
        self, host: Host, site: Site, campaign: Campaign, links: Links, grammar: Grammar
    ) -> None:
        self.host, self.site, self.campaign = host, site, campaign
        self.links, self.grammar = links, grammar
        watcher = Watcher(campaign.sitting.real, orders=True)
        self.live = LivePages(lambda: (watcher.head(), self.turn), host.stopping)
        self.rates = Rates()
        self.whatifs: dict[Holder, WhatIf] = {}
        self.entered = defaultdict[tuple[Holder, bool], EnteredDice](EnteredDice)
        """By whose they are, and whether they are for a what-if."""
        self._notices = deque[tuple[float, str]](maxlen=3)
        self.seated: frozenset[str] = frozenset()
        """The characters whose seats have been opened."""
        self.shown: dict[Holder, tuple[str, dict[str, str]]] = {}
        """For each GM, the head at which their console was last drawn, and its marks."""
        self.turn = 0
        """It rises whenever a page may have changed although the campaign has not."""
        self._lock = threading.Lock()
        site.also_admits = self._admits

    def notice(self, text: str) -> None:
        self._notices.append((time.monotonic(), text))
        self.turn += 1

    @property
    def notices(self) -> list[str]:
        since = time.monotonic() - _SECONDS_FOR_A_NOTICE
        return [text for given, text in list(self._notices) if given > since]

    def acting(self, holder: Holder, *, imagined: bool = False) -> Campaign:
        """The campaign in their hands, or else their what-if, if they are in one."""
        if holder.is_player:
            return self._as_player(holder.name)
        whatif = self.whatifs.get(holder) if imagined else None
        campaign = whatif.campaign if whatif else self.campaign
        return campaign.acting_as(gm=self.name_of(holder))

    def _as_player(self, id: str) -> Campaign:
        try:
            return self.campaign.acting_as(player=f"@{id}")
        except Refusal as refusal:  # Its words are for the GM.
            if refusal.code in ("unavailable", "damaged", "no_campaign", "closed"):
                raise Refusal(
                    "The campaign can't be reached just now.", code=refusal.code
                ) from None
            raise Refusal("Your character is not at the table.", code="forbidden") from None

    def name_of(self, gm: Holder) -> str:
        return gm.name or self.campaign.gm

    def gm_called(self, name: str) -> Holder:
        name = self.campaign.acting_as(gm=name).gm
        known = (gm for gm in (HOST, *self.links.gms()) if key_of(self.name_of(gm)) == key_of(name))
        return next(known, Holder("gm", name))

    def link(self, holder: Holder, *, for_the_room: bool = True) -> str:
        origin = self.host.in_the_room if for_the_room else self.host.here
        path = "seat" if holder.is_player else "console"
        return f"{origin}/{path}/?token={self.links.token(holder)}"

    def audience(self, holder: Holder) -> Audience:
        """The table view's pages, under their own token, so that replacing it shuts them out."""
        return Audience(players=holder.is_player, token=self.links.token(holder), personal=True)

    def _admits(self, token: str, players: bool) -> bool:
        holder = self.links.holder(token)
        return holder is not None and holder.is_player == players

    def enter_whatif(self, gm: Holder) -> None:
        with self._lock:
            if gm not in self.whatifs:
                self.whatifs[gm] = self.acting(gm).whatif()

    def discard_whatif(self, gm: Holder) -> None:
        with self._lock:
            if whatif := self.whatifs.pop(gm, None):
                whatif.discard()
                self.entered.pop((gm, True), None)

    def close(self) -> None:
        for whatif in self.whatifs.values():
            whatif.close()

    def render(self, template: str, **values: object) -> Page:
        found = self.site.templates.get_template(f"console/{template}.html")
        return Page.of(found.render(values))
