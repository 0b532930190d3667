"""What may come of one of a game file's actions."""

from scarbook.games import kit
from scarbook.games.files.rules.facts import Acted, ConditionChanged, HarmWritten, PoolChanged
from scarbook.games.files.rules.state import Character
from scarbook.games.kit import words
from scarbook.games.kit.odds import Facts, survey
from scarbook.games.kit.text import listed, they


def odds_of(command: kit.Command, world: kit.World) -> words.Odds:
    endings = survey(world, command)
    acts = [each for each in endings.endings[0][1] if isinstance(each, Acted)]
    people = [world.get(Character, each.who) for each in acts]

    def deaths(facts: Facts) -> tuple[int, str]:
        names = [who.name for who in people if _fate(who, facts) == words.DIES]
        return len(names), they(names or ["No one"], "dies", "die")

    def fate(who: Character) -> words.Fate:
        found = endings.chances(lambda facts: [_fate(who, facts)])
        return words.fate(who, dict(sorted(found.items(), key=lambda each: -each[1])), endings)

    return words.Odds(
        **words.precision(endings.trials),
        question=f"{acts[0].title}: {listed(each.name for each in people)}.",
        outcomes=words.ranked(endings, deaths),
        combatants=tuple(map(fate, people)),
    )


def _fate(who: Character, facts: Facts) -> str:
    """Health is told in its words, which are few, and any other pool by its number."""
    said: dict[str, str] = {}
    for fact in (each for each in facts if getattr(each, "who", None) == who.id):
        match fact:
            case kit.Died():
                return words.DIES
            case PoolChanged(is_part=True) | PoolChanged(word=str()):
                said[fact.pool] = f"{fact.title}: {fact.word or 'whole'}"
            case PoolChanged():
                said[fact.pool] = f"{fact.title} {fact.now}"
            case ConditionChanged(condition=condition):
                said[condition.key] = "no longer " * (not fact.holds) + condition.title
            case HarmWritten(harm=harm):
                said[harm.slots] = f"level {harm.level} {fact.title}"
            case kit.Injured():
                said[""] = "a lasting injury"
    return ", ".join(said.values()) or "no change"
