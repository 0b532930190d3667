"""Playing a fight many times over, to see how deadly it is. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, get_args

from scarbook.app.forecasts.questions import has_tactics, question_of
from scarbook.app.forecasts.running import Forecasting
from scarbook.app.forecasts.views import Forecast, Sweep
from scarbook.app.forecasts.workers import Workers
from scarbook.app.games import InstalledGame
from scarbook.app.request import Request, Work
from scarbook.app.rulings.make import routed
from scarbook.domain.decider.state import Routing
from scarbook.domain.errors import Refusal
from scarbook.domain.odds.bouts import Style
from scarbook.domain.text.english import listed
from scarbook.grammar.offers import Choice, SoFar
from scarbook.grammar.params import Kind, option
from scarbook.grammar.shared.fights import SIDES, encounters
from scarbook.grammar.sides import foes_on_offer
from scarbook.grammar.verbs import Section, WrongUsage, verb
from scarbook.grammar.words import check_words, split_line

MOST_TRIALS = 1_000_000
STYLES: tuple[Style, ...] = get_args(Style)
_MOST_KEPT = 32


def _on_offer(so_far: SoFar) -> list[Choice]:
    return [*encounters(so_far), *foes_on_offer(so_far)]


_WHO = replace(SIDES, label="NAME | WHO... vs WHO...", offers=_on_offer)
_HOW = "Any foe at the best part, the foe nearest to death, or any foe at any part."
_TACTICS = option("--tactics", Kind.TEXT, "|".join(STYLES), _HOW, choices=STYLES)
_TRIALS = option("--trials", Kind.NUMBER, "N", "Play just so many, however long it takes.")


@verb("odds fight", Section.READING, "odds fight party vs annis, 4 bandit")
class AskForecast(Request[Forecast | Sweep]):
    """Play a whole fight thousands of times, and show how deadly it is.

    NAME is a prepared fight, which the party faces unless WHO follows it. With nothing named, your
    open fight is played on from where it is. A side may have `4 bandit` or `1d4 wolf` of a
    template, and `? bandit` tries each number until the party more often loses than wins.

    It stops when each chance is within 2 points, after 15 seconds, or at Ctrl-C.
    """

    who: Annotated[Sequence[str], _WHO] = ()
    tactics: Annotated[Style, _TACTICS] = "best"
    trials: Annotated[int | None, _TRIALS] = None
    seconds: float | None = None
    """After about so long it gives what it has. Asked again, it carries on."""
    cores: int | None = None

    def handle(self, work: Work) -> "_PlayOut":
        if self.trials is not None and not 1 <= self.trials <= MOST_TRIALS:
            raise Refusal(
                f"A forecast has 1 to {MOST_TRIALS:,} trials. Give a number in that range."
            )
        if self.tactics not in STYLES:
            raise WrongUsage(f"The tactics are {listed(STYLES, 'or')}.")
        words = self.who
        if len(words) == 1 and " vs " in words[0].lower():  # A shell user may quote it all.
            words = check_words(split_line(words[0]))
        transaction, kept = work.transaction, work.sitting.forecasts
        find = routed(transaction.finder(), Routing(gm=work.actor.name), None)
        rules = transaction.playing.manifest.rules
        question = question_of(words, self.tactics, find, rules)
        key, is_kept = (question.scenario, question.title, self.trials), self.seconds is not None
        run = (kept.pop(key, None) if is_kept else None) or Forecasting(
            question, transaction.game.tactics.risks, self.trials, Workers(self.cores)
        )
        if is_kept:
            kept[key] = run
            for oldest in list(kept)[:-_MOST_KEPT]:
                kept.pop(oldest, None)
        return _PlayOut(run, self.seconds)


class _PlayOut(Request[Forecast | Sweep]):
    """A step of its own, so that the campaign is not being read while it runs."""

    effect = "upkeep"

    run: Forecasting
    seconds: float | None

    def handle(self, work: Work) -> Forecast | Sweep:
        try:
            self.run.run(self.seconds, work.progress)
        except KeyboardInterrupt:
            if not (work.sitting.is_local and self.run.has_begun):
                raise
            self.run.stop("interrupted")
        return self.run.result()


def get_ready(game: InstalledGame) -> bool:
    """Whether a game has forecasts. If so, the first will now be quick to begin."""
    if has_forecasts := has_tactics(game.rules):
        Workers().wake(game.manifest.rules)
    return has_forecasts
