"""Text that is arbitrary, or nearly right, for the parsers to accept or refuse."""

from hypothesis import strategies as st

AWKWARD = (
    *("", " ", ",", "-", "--", "_", "@", "@c1.1", "#", "*", ":", ";", "(", ")", '"', "“", "\\"),
    *("0", "-1", "1", "2", "6", "7", "101", "1.5", "1e3", "٣", "²", "1-3", "a1-999999999"),
    *("2147483648", "9" * 19, "-" + "9" * 19, "9" * 5000, "x" * 81),
    *("\0", "a\0b", "\ud800", "a\udcffb", "\x1b[2J", "\n", "\r", "\t", "\u202e", "İ", "%", "{0}"),
)
any_text = st.text(st.characters(exclude_categories=()), max_size=40)
noise = st.one_of(st.sampled_from(AWKWARD), any_text)


@st.composite
def garbled(draw, examples, *, split=list, join="".join, noise=noise):
    """One of some valid examples, with up to three of its pieces dropped, replaced or added to."""
    pieces = split(draw(st.sampled_from(examples)))
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(pieces)))
        own = st.sampled_from(pieces) if pieces else noise
        pieces[at : at + draw(st.integers(0, 1))] = draw(st.lists(noise | own, max_size=1))
    return join(pieces)
