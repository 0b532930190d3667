"""An amendment, owned up to in a recap."""

from scarbook.app.reading.views import Correction, Ruling
from scarbook.app.recaps.views import cited
from scarbook.domain.shared.sessions import NoteWritten

LONGEST_QUOTE = 240

_DONE = {
    "amend": "amended",
    "insert": "added after the fact",
    "strike": "struck out",
    "merge": "corrected in another copy",
}


def correction_text(correction: Correction, session: int | None) -> str:
    """`session` is the one whose recap this is."""
    whose = f" of session {correction.session}" if correction.session not in (None, session) else ""
    when = f" in session {correction.made_in}" if correction.made_in not in (None, session) else ""
    why = f" ({correction.reason})" if correction.reason else ""
    sentences = [f"#{correction.ruling}{whose} was {_DONE[correction.action]}{when}{why}."]
    before, after = _quote(correction.before), _quote(correction.after)
    if before and before != after:
        sentences.append(f"It read: “{before}”")
    if after and before != after:
        sentences.append(f"It now reads: “{after}”")
    if changed := tuple(each for each in correction.changed if each != correction.ruling):
        sentences.append(f"That changed {cited(changed)}.")
    if correction.dropped:
        sentences.append(f"That ruled out {cited(correction.dropped)}.")
    return " ".join(sentences)


def _quote(ruling: Ruling | None) -> str:
    # A note is often corrected because it said too much, so a recap never repeats the old words.
    if ruling is None or any(isinstance(fact, NoteWritten) for fact in ruling.facts):
        return ""
    text = " ".join(ruling.lines)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE].rpartition(' ')[0]} …"
