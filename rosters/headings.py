"""What a heading, or a value under a label, says of someone: their side, or that they are hidden.

Each says a set of kinds: "pc", "party", "npc", "ally", "template", "hidden", and "gone" for the
dead and the retired. "" is of a word such as "Cast", which says only that they are people.
"""

import re

from scarbook.domain.shared.roster_columns import is_yes_or_no, yes_or_no
from scarbook.domain.text.english import plural
from scarbook.domain.text.matching import key_of

KIND_LABELS = ("type", "kind", "role", "side", "group", "category")
GEAR_LABELS = ("gear", "equipment", "kit", "items", "inventory")
PLAYER_LABELS = ("player", "playedby", "playername")
_STATUS_LABELS = ("status", "state", "condition", "visibility", "access", "tags", "tag", "flags")
_NOTE_LABEL = re.compile(r"notes?|comments?|remarks?|column\d+")
_SEEN_LABEL = re.compile(r"(is|player)?(visible|public|revealed|shown?)(toplayers)?")

SIDES = frozenset(("pc", "npc", "ally", "party"))
STATES = frozenset(("hidden", "gone"))
GM_ONLY = (
    r"(?:for )?(?:the )?(?:[gd]m|referee)(?:['’]?s)?(?: eyes)?[ _-]?(?:only|secrets?)"
    r"|not for (?:the )?players|(?:hidden?|hide|secret) from (?:the )?players"
)
_KINDS = {
    "pc": "pc player hero adventurer",
    "npc": "npc monster creature foe enemy villain opponent adversary rival bestiary",
    "ally": "ally friend companion hireling",
    "template": "template",
    "hidden": "hidden secret private spoiler unrevealed",
    "gone": "dead deceased fallen slain killed retired former graveyard",
    "party": "party",
    "": "character combatant cast roster",
}
_SINGULARS = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_PLURALS = {plural(word): kind for word, kind in _SINGULARS.items()} | {"heroes": "pc"}
_KIND_OF = _SINGULARS | _PLURALS
_NAMES_TOO = {word for word, kind in _SINGULARS.items() if kind not in STATES} | {"private"}
_NAMES_TOO -= {"pc", "npc", "bestiary", "template", "party", "roster"}
_SYNONYMS = {
    "npc": re.compile(r"non.?player|bad guys"),
    "hidden": re.compile(
        rf"\b(?:{GM_ONLY}|do(?:n['’]t| not) (?:show|share|reveal)|not revealed)\b|🔒"
    ),
    "dead": re.compile(r"in memoriam|\br\.i\.p\b"),
}
_ADJECTIVE = re.compile(
    r"\b(all|current|active|living|main|core|key|major|minor|notable|important|recurring)\b", re.I
)
_FILLER = re.compile(
    r"^\d+[.)] |\(.*\)|\b(the|our|my|and|other|members?|names?|list|of|level \d+|overview|summary"
    r"|sheets?|stats|stat ?blocks|table|tracker|info|details|section|at a glance)\b"
)
_SECTION = re.compile(
    r"stats?( ?block)?|character (sheet|stats|details|info)|combat|notes?|background|description"
    r"|appearance|personality|tactics|traits|abilities|skills|see also|related|contents"
    rf"|{'|'.join(GEAR_LABELS)}|(\w+ )?(loot|treasure|places|locations|rumou?rs|quests|to[ -]?dos?"
    r"( list)?|tasks|chores|reminders|checklist|links|references|resources|handouts)"
)
_MARKED = re.compile(r"^'|,|[(:–—-].*\b(n?pc|\d*d\d+|\d+x|x\d+|attack|defen[cs]e)\b", re.I)
_BETWEEN_PARTS = re.compile(r"[,;:|/#()\[\]\n]| [-–—] ")
_BEGINS_HIDDEN = re.compile(r"\W*(hidden|secret)\b(?! of\b)", re.I)
_BEGINS_GONE = re.compile(
    r"\W*?([†💀☠]|(dead|deceased|died|killed|slain|retired|kia|rip)"
    r"(?= ?(\W*$|[^\w ])| (since|in|by|at|after|of|session)\b))",
    re.IGNORECASE,
)


def kinds(text: str) -> set[str] | None:
    """What words such as "Hidden foes" say. None if they say anything else too."""
    text = _plain(text)
    found = {_KIND_OF.get(word, "?") for word in _words(_FILLER.sub("", _ADJECTIVE.sub("", text)))}
    if not found or "?" in found:
        return None
    if "(" in text:  # "Monsters (hidden)"
        aside = said_by_heading(text.partition("(")[2].replace("(", " "))
        found |= aside & {"template", *STATES}
    mixed = "npc" in found and found & {"pc", "party"} and " of " not in text
    if mixed or {"pc", "ally"} <= found or re.search(r"\band\b|&", text):
        return {""} | found & STATES  # "Friends and foes"
    return found - {"party"} if found & {"npc", "ally"} else found  # "Enemies of the party"


def said_by_heading(text: str) -> set[str]:
    """As `kinds`, of a heading that may say more: "Act 2: marsh monsters (GM only)".

    Among other words, only those for foes and for secrets count. "Allies of the Lich" are none of
    the party's, and to take them so would show them to the players.
    """
    if whole := kinds(text):
        return whole
    said = set[str]()
    for index, part in enumerate(_BETWEEN_PARTS.split(text[:200])):
        if own := kinds(part):
            said = narrowed(said, own if index else own - {"gone"})  # "Dead: Vic" heads no one.
        elif any(_PLURALS.get(word) == "npc" for word in _words(_plain(part))):
            said = narrowed(said, {"npc"})
        if _BEGINS_HIDDEN.match(part) or says_gm_only(part):
            said.add("hidden")
    return said


def said_by(label: str, text: str) -> tuple[set[str], bool]:
    """What `Status: hidden` or `Dead: yes` says, and whether that is all that it says.

    `Secret: owes the Duke` is a secret of theirs, and says nothing of who they are.
    """
    if label.endswith(("(detail)", "(shown)")):
        return set(), False
    key = key_of(label[:100])
    whole, own = kinds(text) or set(), kinds(re.sub(r"(?i)^is[ _]", "", label)) or set()
    if whole and (key in KIND_LABELS or (key.startswith("column") and _NOTE_LABEL.fullmatch(key))):
        return whole, True
    if own and own <= STATES and not (key in ("killed", "slain") and text.isdecimal()):
        if is_yes_or_no(text):
            return own if yes_or_no(text) else set(), True
        if re.match(r"(?i)yes ?[^\w ]", text):  # "yes, until act 3"
            return own, False
    if is_yes_or_no(text) and not yes_or_no(text):
        said = {"hidden"} if _SEEN_LABEL.fullmatch(key) else {"gone"} if key == "alive" else set()
        return said, bool(said)
    is_state = bool(whole) and whole <= STATES and text.count(" ") < 4 and "(" not in text
    if key in _STATUS_LABELS or key in KIND_LABELS:
        parts = _BETWEEN_PARTS.split(text[:200])
        said = {each for part in parts for each in said_by_heading(part) & STATES}
        if key in _STATUS_LABELS and _BEGINS_GONE.match(text):
            said.add("gone")
        elif key_of(text[:100]) in ("gm", "dm") and key in ("visibility", "access"):
            said.add("hidden")
        return said, is_state
    if is_state and (whole == own or _NOTE_LABEL.fullmatch(key)):
        return whole, True
    return set(), False


def says_gm_only(text: str) -> bool:
    return bool(_SYNONYMS["hidden"].search(text[:200].lower()))


def narrowed(outer: set[str], inner: set[str] | None) -> set[str]:
    """Of two words for someone's side, the nearer one holds."""
    return (outer - SIDES if inner and inner & SIDES else outer) | (inner or set())


def is_group(text: str) -> bool:
    """Whether a line that has nothing else is a heading. "Hero" is more likely to be someone."""
    if not kinds(text) or _MARKED.search(text[:100]) or is_section(text):
        return False
    return key_of(_ADJECTIVE.sub("", text[:100].partition("(")[0])) not in _NAMES_TOO


def is_section(text: str) -> bool:
    """Whether it heads something else than people, as "Tactics" and "Loot" do."""
    return bool(_SECTION.fullmatch(text.lower()))


def _plain(text: str) -> str:
    text = text[:100].lower()
    for word, synonyms in _SYNONYMS.items():
        text = synonyms.sub(word, text)
    return re.sub(r"party(['’]s)? (?=allies|enemies|foes|npcs)|['’]s\b", "", text)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)
