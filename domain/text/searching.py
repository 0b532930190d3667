"""Words that are looked for. Each finds the words that it begins, whatever the case or accents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from scarbook.domain.errors import Refusal
from scarbook.domain.text.words import keys_in, keys_of, words_of

MOST_TERMS = 32


@dataclass(frozen=True)
class Terms:
    """Punctuation only parts them, so nothing that is typed has any other meaning."""

    keys: tuple[str, ...]

    @classmethod
    def of(cls, typed: str) -> Self:
        if len(keys := tuple(dict.fromkeys(keys_of(typed)))) > MOST_TERMS:
            raise Refusal(f"A search takes at most {MOST_TERMS} words.", code="usage")
        return cls(keys)

    def are_all_in(self, texts: Iterable[str]) -> bool:
        words = keys_in(" ".join(texts))
        return all(any(word.startswith(key) for word in words) for key in self.keys)

    def pieces(self, text: str) -> Iterator[tuple[str, bool]]:
        """The whole text, cut up, with whether each piece is a word that was found."""
        at = 0
        for word in words_of(text):
            if word.key.startswith(self.keys):
                yield from ((text[at : word.start], False), (text[word.start : word.end], True))
                at = word.end
        yield text[at:], False
