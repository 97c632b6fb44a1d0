"""Telling songs from the remixes, skits, translations and articles that lyrics sites also hold."""

import re

from barsmith.lyrics.formats.raw_songs import RawSong
from barsmith.lyrics.sections import Section
from barsmith.text.words import words

_TAG = r"(?:[(\[]|\s[-–]\s)"  # what opens the note after a title
_BY_TITLE = {
    "instrumental_songs": rf"{_TAG}[^()\[\]]*\binstrumental\b|^instrumental$",
    "remix_songs": rf".\b(?:re-?mix(?:es|ed)?|rmx)\b|{_TAG}[^()\[\]]*mixx?\b",
    "live_or_edited_songs": rf"{_TAG}\s*live(?: (?:at|from|in|on|version|\d)|\W*$)"
    rf"|{_TAG}(?:[^()\[\]]*\b(?:edit|edited|unplugged)|(?:clean|radio)(?: version)?)\s*(?:[)\]]|$)",
    "skit_songs": rf"{_TAG}[^()\[\]]*\b(?:skit|commentary)\b|\bskit\W*\d*$",
    "other_language_songs": r"çeviri|tradu[cçz]\w+|übersetzung|перевод|tłumaczenie",
}
_TITLE_RULES = {reason: re.compile(rule, re.IGNORECASE) for reason, rule in _BY_TITLE.items()}
_ARTICLE = re.compile(
    r"\b(?:track ?list(?:ing)?|(?:album|cover|mixtape) art|artwork|booklet|liner notes|credits"
    r"|set ?lists?|tour dates|interview|transcript|screenplay|script|speech|lecture|statement"
    r"|open letter|press conference|discography|tweets?|rant|tattoos|reddit|q ?[&/] ?a"
    r"|trailer|teaser|music videos|phone conversation)\b|[(\[](?:scene|insert)",
    re.IGNORECASE,
)
_INSTRUMENTAL = re.compile(r"^\W*instrumental\b|this song is an instrumental", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"lyrics (?:for|to) this song|no lyrics|coming soon|check back|lyrics will be", re.IGNORECASE
)
_ENGLISH = frozenset(
    words(
        "the and you it that my your is with for of this like but we they when what be all got get"
        " i'm don't ain't it's can't know just up on out from she he her his not have if now at"
    )
)
_PROSE_LINE = 120  # characters; bars average about 45


def reason_to_drop(raw: RawSong, sections: list[Section]) -> str | None:
    """Why a whole song is of no use, if it is not."""
    title = (raw.title or "")[:300]
    lines = [line for section in sections for stanza in section.stanzas for line in stanza]
    if len(lines) <= 2 and _INSTRUMENTAL.search(raw.text):
        return "instrumental_songs"
    if not lines or (len(lines) <= 2 and _PLACEHOLDER.search(raw.text)):
        return "empty_songs"
    for reason, rule in _TITLE_RULES.items():
        if rule.search(title):
            return reason
    if not any(section.kind == "verse" for section in sections):
        paragraphs = sum(len(line) for line in lines if len(line) > _PROSE_LINE)
        if _ARTICLE.search(title) or 3 * paragraphs > sum(map(len, lines)):
            return "prose_songs"
    return None


def is_english(lines: list[str]) -> bool:
    """English's commonest words settle most verses; a dictionary settles the rest."""
    tokens = words(" ".join(lines))
    if 8 * sum(token in _ENGLISH for token in tokens) >= len(tokens):
        return True
    distinct = {re.sub(r"in'$", "ing", token) for token in tokens}
    if len(distinct) < 8:  # too few to judge by anything but their script
        return 2 * sum(map(str.isascii, distinct)) >= len(distinct)
    import simplemma  # slow to load, and seldom needed

    return 2 * sum(simplemma.is_known(word, lang="en") for word in distinct) > len(distinct)
