"""Plain English, and matching what was typed."""

from scarbook.domain.text.english import (
    MINUS_SIGNS,
    capital,
    counted,
    listed,
    percent,
    quoted,
    singular,
)
from scarbook.domain.text.lines import Columns, Line, Styled
from scarbook.domain.text.matching import has_word, key_of, matches, only, pick, suggestion
from scarbook.domain.text.phrases import alike, roll_call, sentence, they
