"""Bytes into text, for files that people have saved themselves."""

import codecs
import re

from scarbook.domain.errors import Refusal

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Western text has no control characters, and seldom a run of letters that are all accented.
_NOT_WESTERN = re.compile(r"[\x00-\x08\x0e-\x19]|[\xc0-\xff]{4}")


def decode(data: bytes, source: str) -> str:
    """By its BOM, else as UTF-8, else as cp1252 if that is plausible, else by a guess.

    The guess comes last because it takes short Western files for Baltic ones.
    """
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    for encoding in [marked] if marked else ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text and not (encoding == "cp1252" and _NOT_WESTERN.search(text)):
            return text
    from charset_normalizer import from_bytes

    guess = None if marked else from_bytes(data).best()
    if guess is None or "\0" in str(guess):
        raise Refusal(f"{source} is not text that Scarbook can read. Save it as UTF-8 text.")
    return str(guess)
