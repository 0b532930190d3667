"""One injury's own story."""

from dataclasses import dataclass

from scarbook.app import Reader, Ruling


@dataclass(frozen=True)
class Episode:
    """A ruling in an injury's story."""

    ruling: Ruling
    day: str
    step: int | None
    """Its place in its fight's replay."""


def episodes(reader: Reader, injury: str) -> list[Episode]:
    def step(ruling: Ruling) -> int | None:
        if not (ruling.fight_id and ruling.acts):
            return None
        numbers = [each.ruling for each in reader.log(fight=f"@{ruling.fight_id}")]
        return numbers.index(ruling.ruling) + 1 if ruling.ruling in numbers else None

    return [
        Episode(each, reader.viewer.day(reader.day_of(each.ruling)), step(each))
        for each in reader.story_of(injury)
    ]
