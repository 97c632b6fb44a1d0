"""What lyric sites, and their scrapers, leave around and inside lyrics."""

import re
from collections import Counter
from itertools import takewhile

from barsmith.lyrics.formats.records import Record
from barsmith.lyrics.phrases import is_name, is_sentence

_COUNT = r"\d{1,4} Contributors?"
_EMBED = r"Embed(?:Share ?URLCopyEmbedCopy)?"
SONG_END = re.compile(
    r"""<\|\w{1,20}\|>                                       # a marker such as <|endoftext|>
    | (?:(?<=[^ ]Embed)|(?<=EmbedCopy))(?!Share|Copy|\n+Cancel)
      (?=[ \t]*+$|[^\n]{1,300}[ ]Lyrics)""",
    re.MULTILINE | re.VERBOSE,
)
# A browser's copy of an AZLyrics page opens with the title in quotes, and then the artist.
_AZLYRICS = r'"[^\n]{1,200}" lyrics\n+[^\n]{1,200} Lyrics$'
SONG_START = re.compile(
    rf"^(?={_COUNT}(?! [a-z])|[^\n]{{1,200}} Lyrics\[|{_AZLYRICS})", re.MULTILINE
)
_AZLYRICS_BANNER = re.compile(
    r'"(?P<title>.{1,200})" lyrics(?:\n+(?P<artist>.{1,200}) Lyrics$)?'
    r'(?:\n+(?:.{1,40}\n+){0,3}?"(?P=title)"$(?:\n\((?:feat|from|with)\b.*\)$)?)?$',
    re.MULTILINE,
)
_LANGUAGE_LINES = re.compile(
    rf"\A({_COUNT})\s+Translations\n(?:.{{0,40}}\n){{0,60}}?(?=.+ Lyrics$)", re.M
)
_BANNER = re.compile(
    rf"(?P<count>{_COUNT}\s*)?(?P<languages>Translations)?(?P<title>[^\n]{{1,600}}?) Lyrics(?! \w)"
    r"(?(count)|(?= *(?:[\n\[]|$)|[^\s,.!?;:]))"  # alone, "Lyrics" must end its line or be glued on
    rf"|{_COUNT}(?! [a-z])"
)
_BLURB = re.compile(r"(?s:.{0,1000}?)(?:…|\.\.\.)\s?Read More\s*|[^\n\[]{1,1000}(?=\[[A-Z])")
_GLUE = re.compile(r"(?<=[^\sA-Z\d(\[.,'’\"“$/&#*-])(?=[A-Z\d])|\u200b")
_FOOTER = re.compile(rf"(?:\d{{1,4}}(?:\.\dK)?|(?<! )){_EMBED}\Z")
_TICKETS = re.compile(r"See [^\n]{1,60}? LiveGet tickets as low as \$\d+")
_SUGGESTION = re.compile(r"You might also like(?![ ,]+[a-z])")
_EMPTY_AD = re.compile(r"\n\0+\n?|\0+\n?")
_TICKET_LINES = re.compile(
    r"^See .{1,60} (?:Live|shows)\n+Get tickets (?:as low as \$\d+|for your favorite artists)$\n?",
    re.MULTILINE,
)
_SUGGESTION_LINES = re.compile(r"^You might also like\n((?:[^\[\n].*\n?){2,7})", re.M | re.I)
_SUGGESTED_LINES = 6  # a title and an artist for each of three songs
_PAGE_END = re.compile(
    r"\n(?:Submit Corrections|How to Format Lyrics:?|\d*\n?Embed\n+Cancel|Add song structure)$",
    re.MULTILINE,
)
_LONGEST_PAGE_END = 30  # lines; in a text with no banner, more than this may be the next song
_NOTICE = re.compile(
    r"""(?:\n(?:\[\.\.\.\]|\.\.\.|…)\n?)?\n(?:
        Unfortunately,?\ we(?:'re|\ are)\ not\ (?:licensed|authori[sz]ed)\ to\ (?:display|show).*
      | \**\ ?This\ Lyrics\ is\ NOT\ for\ Commercial\ use.*(?:\n\(\d+\))?
      | Thanks\ to\ .{1,300}\ for\ (?:adding|correcting|submitting|sending)\ these\ lyrics\.?
      | (?:Song)?[Ww]riter(?:s|\(s\)|/s)?\ ?:\ .+
      | (?:Written\ [Bb]y|Lyrics\ [Bb]y|Composed\ [Bb]y|Composers?|Publishers?|作词|作曲)\ ?[:：].+
      | (?:Songwriters|Published\ by)(?:\n(?!Lyrics\ ©).+)?
      | (?:Read\ more:\ .{1,200}\ Lyrics\ \||\[\ ?(?:More\ )?[Ll]yrics\ (?:from|at):?\ http).*
      | All\ lyrics\ (?:are\ )?(?:the\ )?(?:property|provided\ for|copyright).*
      | Add\ to\ favou?rites(?:\nShare)?
      | Source:\ (?:Musixmatch|LyricFind|Genius|AZLyrics|https?:).*
      | Lyrics\ (?:[Ll]icensed|[Pp]rovided|[Pp]owered|[Ss]ubmitted|[Tt]aken)
        \ .{0,20}(?:by|from)\ [A-Zh].*
      | (?=[^\n©]*+©)(?:.{0,100}[Ll]yrics\ |Copyright:?\ )?©.*
      | (?:Submit\ Corrections|ADVERTISEMENT|Advertisement|Report\ a\ problem|\d*Embed)
    )$""",
    re.MULTILINE | re.VERBOSE,
)
_UNFINISHED_TITLE = re.compile(r"\b(?:my|your|his|her|our|their|the|these|those)$", re.IGNORECASE)


def strip_boilerplate(text: str, whole_song: bool, dropped: Counter[str]) -> Record:
    """The lyrics alone, with any title and artist in the banner.

    `whole_song` says that the text is known to hold one song and no more.
    """
    record, text = _split_banner(text.strip())
    if footer := _FOOTER.search(text, max(0, len(text) - 50)):
        text = text[: footer.start()]
    text = _without_advertisements(text, dropped)
    if end := _PAGE_END.search(text):
        lines = _count_lines(text[end.start() :])
        if whole_song or record or lines <= _LONGEST_PAGE_END:
            dropped["site_lines"] += lines
            text = text[: end.start()]
    text, notices = _NOTICE.subn("", "\n" + text)
    dropped["site_lines"] += notices
    return record | {"lyrics": text.strip()}


def _split_banner(text: str) -> tuple[Record, str]:
    if banner := _AZLYRICS_BANNER.match(text):
        return banner.groupdict(""), text[banner.end() :]
    if text[:1].isdigit():
        text = _LANGUAGE_LINES.sub(r"\1\n", text, count=1)
    banner = _BANNER.match(text)
    if not banner or _is_bar(banner):
        return {}, text
    title = banner["title"]
    if banner["languages"]:  # their names run into each other and into the title
        title = _GLUE.split(title)[-1]
    text = text[banner.end() :]
    if banner["count"] and (blurb := _BLURB.match(text)):
        text = text[blurb.end() :]
    return {"title": title} if title else {}, text


def _is_bar(banner: re.Match[str]) -> bool:
    """Whether a first line that ends in "Lyrics" is a sentence that runs on into the verse."""
    title, after = banner["title"], banner.string[banner.end() : banner.end() + 2]
    if not title or banner["count"] or after[:1] != "\n" or after[1:] in "\n[":
        return False
    return bool(_UNFINISHED_TITLE.search(title)) or (is_sentence(title) and not is_name(title))


def _without_advertisements(text: str, dropped: Counter[str]) -> str:
    if "\nGet tickets" in text:
        text, tickets = _TICKET_LINES.subn("", text)
        dropped["advertisements"] += tickets
    if "ight also like\n" in text or "ight Also Like\n" in text:
        text = _SUGGESTION_LINES.sub(lambda block: _after_suggestions(block, dropped), text)
    text = _SUGGESTION.sub("\0", _TICKETS.sub("\0", text))
    return _EMPTY_AD.sub("\n", text) if "\0" in text else text


def _after_suggestions(block: re.Match[str], dropped: Counter[str]) -> str:
    """A browser copies the suggested songs too. A scraper does not, and lyrics follow."""
    lines = block[1].splitlines(keepends=True)
    named = [is_name(line) and len(line.split()) <= 5 for line in lines[:_SUGGESTED_LINES]]
    if len(lines) <= _SUGGESTED_LINES and len(lines) % 2 == 0 and 2 * sum(named) > len(lines):
        count = len(lines)
    else:
        count = 2 * len(list(takewhile(bool, named[1::2])))
        if count < 4:
            return block[0]
    dropped["advertisements"] += 1
    return "".join(lines[count:])


def _count_lines(text: str) -> int:
    return sum(map(bool, text.splitlines()))
