"""What scrapers of Genius leave around and inside lyrics."""

import re

_COUNT = r"\d{1,4} Contributors?"
_EMBED = r"Embed(?:Share ?URLCopyEmbedCopy)?"
_SONG_END = re.compile(
    r"""<\|\w{1,20}\|>                                       # a marker such as <|endoftext|>
    | ^[ \t]*+(?:={3,}+|-{5,}+)[ \t]*+$                     # a ruled line
    | (?:(?<=[^ ]Embed)|(?<=EmbedCopy))(?!Share|Copy)(?=[ \t]*+$|[^\n]{1,300}[ ]Lyrics)""",
    re.MULTILINE | re.VERBOSE,
)
_SONG_START = re.compile(rf"^(?={_COUNT}(?! [a-z])|[^\n]{{1,200}} Lyrics\[)", re.MULTILINE)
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
_LINE_BREAK = re.compile(r"\|-\||(?:\\r)?\\n|<br ?/?>")


def cut_into_songs(text: str) -> list[str]:
    """Cut a text at every sign that one song ends and another starts."""
    parts = (part for piece in _SONG_END.split(text) for part in _SONG_START.split(piece))
    return [part for part in parts if part.strip()]


def strip_boilerplate(text: str) -> tuple[str | None, str]:
    """The title in the banner, if there is one, and the lyrics alone."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    if "\n" not in text:
        text = _LINE_BREAK.sub("\n", text)
    title = None
    if banner := _BANNER.match(text):
        title = banner["title"]
        if banner["languages"]:  # their names run into each other and into the title
            title = _GLUE.split(title)[-1]
        text = text[banner.end() :]
        if banner["count"] and (blurb := _BLURB.match(text)):
            text = text[blurb.end() :]
    if footer := _FOOTER.search(text, max(0, len(text) - 50)):
        text = text[: footer.start()]
    text = _SUGGESTION.sub("\0", _TICKETS.sub("\0", text))
    return title, (_EMPTY_AD.sub("\n", text) if "\0" in text else text).strip()
