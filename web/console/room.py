"""One campaign as the console serves it: who holds which link, and the campaign in their hands."""

import threading
import time
from collections import deque
from collections.abc import Iterable

from scarbook.app import Campaign, Refusal
from scarbook.app.reading.watching import Watcher
from scarbook.app.rulings.cautions import Caution
from scarbook.domain.text.matching import key_of
from scarbook.web.console.limits import Rates
from scarbook.web.console.links import HOST, Holder, Links
from scarbook.web.pages.site import Site
from scarbook.web.server.access import Audience
from scarbook.web.server.long_poll import LivePages, Page
from scarbook.web.server.run import Host

_SECONDS_FOR_A_NOTICE = 300
_MOST_NOTICES = 3


class Room:
    def __init__(self, host: Host, site: Site, campaign: Campaign, links: Links) -> None:
        self.host, self.site, self.campaign = host, site, campaign
        self.links = links
        self.has_lobby = False
        """Whether its host can go on to another campaign."""
        watcher = Watcher(campaign.sitting.real, orders=True)
        self.live = LivePages(lambda: (watcher.head(), self.turn), site.stopping)
        self.rates = Rates()
        self._handles: dict[tuple[Holder, bool], Campaign] = {}
        self._notices = deque[tuple[float, str]](maxlen=_MOST_NOTICES)
        self.turn = 0
        """It rises whenever a page may have changed although the campaign has not."""
        self._lock = threading.Lock()
        site.personal = lambda token: (
            (holder := links.holder(token)) and self.audience(holder, token)
        )

    def notice(self, text: str) -> None:
        self._notices.append((time.monotonic(), text))
        self.turn += 1

    def drop_cautions(self) -> None:
        kept = [each for each in self._notices if not isinstance(each[1], Caution)]
        self._notices = deque(kept, maxlen=_MOST_NOTICES)

    @property
    def notices(self) -> list[str]:
        since = time.monotonic() - _SECONDS_FOR_A_NOTICE
        return [text for given, text in list(self._notices) if given > since]

    def acting(self, holder: Holder, *, by_api: bool = False) -> Campaign:
        """The campaign in their hands. A GM's what-if and entered dice last as long as that does.

        A program that has their token has hands of its own, so it never strays into their what-if.
        """
        if holder.is_player:
            return self._as_player(holder.name)
        with self._lock:
            if (holder, by_api) not in self._handles:
                self._handles[holder, by_api] = self.campaign.acting_as(gm=self.name_of(holder))
            return self._handles[holder, by_api]

    def _as_player(self, id: str) -> Campaign:
        try:
            return self.campaign.acting_as(player=f"@{id}")
        except Refusal as refusal:  # Its words are for the GM.
            if refusal.is_about_storage:
                trouble = "The campaign can't be reached just now."
                raise Refusal(trouble, code=refusal.code) from None
            raise Refusal("Your character is not at the table.", code="forbidden") from None

    def name_of(self, gm: Holder) -> str:
        return gm.name or self.campaign.gm

    def gm_called(self, name: str) -> Holder:
        name = self.campaign.acting_as(gm=name).gm
        known = (gm for gm in (HOST, *self.links.gms()) if key_of(self.name_of(gm)) == key_of(name))
        return next(known, Holder("gm", name))

    def link(self, holder: Holder) -> str:
        path = "seat" if holder.is_player else "console"
        return f"{self.host.in_the_room}/{path}/?token={self.links.token(holder)}"

    def address(
        self, gm: Holder, fight: str, open_fights: Iterable[str] = (), view: str = "Fight"
    ) -> str:
        """That of a tab of their console which follows one fight, or none, beside the others."""
        tab = {"fight": fight, "beside": " ".join(id for id in open_fights if id != fight)}
        return self.audience(gm).sections(**{key: e for key, e in tab.items() if e})[view]

    def audience(self, holder: Holder, token: str | None = None) -> Audience:
        """The table view's pages, under their own token, so that replacing it shuts them out."""
        character = holder.name if holder.is_player else None
        return Audience(holder.is_player, token or self.links.token(holder), True, character)

    def close(self) -> None:
        for handle in self._handles.values():
            handle.close()

    def render(self, template: str, **values: object) -> Page:
        return Page(self.site.templates.get_template(f"console/{template}.html").render(values))
