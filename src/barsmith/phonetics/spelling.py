"""Turns the spellings of lyrics into ones that eSpeak reads correctly. Pinned, as `espeak` is."""

import re
import unicodedata

# Words that eSpeak misreads, with their phones. Model-written.
EXCEPTIONS = {
    word: tuple(phones.split())
    for spellings, phones in {
        "a": "ə",
        "em": "ə m",
        "ya": "j ə",
        "da": "d ə",
        "tha": "ð ə",
        "n": "ə n",
        "ii": "t ˈuː",
        "iii": "θ ɹ ˈiː",
        "tryna": "t ɹ ˈaɪ n ə",
        "imma ima i'ma i'mma": "ˈaɪ m ə",
        "bae": "b ˈeɪ",
        "gon": "ɡ ˈoʊ n",
        "hol": "h ˈoʊ l",
        "ol": "ˈoʊ l",
        "wan": "w ˈɑː n",
        "ay ayy aye": "ˈeɪ",
        "aight a'ight ight": "ˈaɪ t",
        "prolly": "p ɹ ˈɑː l i",
        "real": "ɹ ˈiː l",
        "really": "ɹ ˈiː l i",
        "realer": "ɹ ˈiː l ɚ",
        "realest": "ɹ ˈiː l ɪ s t",
        "illest": "ˈɪ l ɪ s t",
        "gyal": "ɡ j ˈæ l",
        "ak": "ˌeɪ k ˈeɪ",
        "og": "ˌoʊ dʒ ˈiː",
        "codeine": "k ˈoʊ d ˌiː n",
        "kanye": "k ˈɑː n j ˌeɪ",
        "dre": "d ɹ ˈeɪ",
        "nas": "n ˈɑː z",
        "papi": "p ˈɑː p i",
        "2pac tupac": "t ˈuː p ˌɑː k",
        "911": "n ˈaɪ n w ˈʌ n w ˈʌ n",
        "outro": "ˈaʊ t ɹ oʊ",
        "remix": "ɹ ˈiː m ˌɪ k s",
        "throwdown": "θ ɹ ˈoʊ d ˌaʊ n",
        "traphouse": "t ɹ ˈæ p h ˌaʊ s",
        "blaow": "b l ˈaʊ",
        "baow": "b ˈaʊ",
        "ew": "ˈiː w",
        "ou ouu": "ˈuː",
        "m'm mm mmh hm": "h ə m",
        "sh shh": "ʃ",
        "br brr": "b ˈɜː",
        "gr grr": "ɡ ˈɜː",
        "skr skrr": "s k ˈɜː",
        "skrt skrrt": "s k ˈɜː t",
    }.items()
    for word in spellings.split()
}

# Words that end in -in by right, and would sound different if they were read as -ing.
_NO_G = frozenset(
    """admin adrenalin akin anakin basin begin benjamin berlin bulletin cabin caitlin calvin
    chagrin chopin colin collin cousin darwin devin erin gavin gelatin harlequin hemoglobin irwin
    javelin joaquin kevin latin levin linkedin login louboutin mandarin mandolin mannequin martin
    melanin melatonin michelin origin oxytocin paladin penguin penicillin putin rasputin resin robin
    ronin satin sequin serotonin shaolin stalin underpin vicodin violin vitamin wisconsin within
    yasmin zeppelin""".split()  # noqa: SIM905
)
_HELD = re.compile(r"([a-z])\1{2,}")
_YEAR = re.compile(r"(1[6-9]|20)([1-9]\d)")
_DROPPED_G = re.compile(r"(.*(?:[aeiouy].*[^aeoi]|[^aeiou]y|ee|oo|oe|go|do|^be)in)(s|'s|'|)")

# What a starred word most likely stands for, the commonest first.
_STARRED = "fuck shit bitch nigga damn dick pussy cock cunt hell hoe piss slut tit whore ass"
_LONGEST = 80  # letters of a word that are read; a rhyme needs only the end


def respell(word: str) -> tuple[str, bool]:
    """A spelling that eSpeak or EXCEPTIONS knows, and whether its -ing is said without the g."""
    word = _latin(word[-_LONGEST:].lower()).lstrip("'")
    if "*" in word:
        word = _unstar(word)
    if word.rstrip("'") in EXCEPTIONS:
        return word.rstrip("'"), False
    word = _HELD.sub(_unstretch, word)
    if year := _YEAR.fullmatch(word):
        return f"{year[1]} {year[2]}", False
    dropped = _DROPPED_G.fullmatch(word)
    if dropped and (dropped[2] == "'" or dropped[1] not in _NO_G):
        return dropped[1] + ("gs" if "s" in dropped[2] else "g"), True
    return word.rstrip("'"), False


def _latin(word: str) -> str:
    """Leave out other scripts, whose letters eSpeak would name one by one."""
    if word.isascii():
        return word
    return re.sub("[^ -~À-ɏ]", "", unicodedata.normalize("NFKC", word))


def _unstar(word: str) -> str:
    for plain in _STARRED.split():
        pattern = "".join(f"[{letter}*]" for letter in plain)
        if (found := re.search(pattern, word)) and found[0][0] != "*" and "*" in found[0]:
            return word.replace(found[0], plain).replace("*", "")
    return re.sub(r"\*+", "u", word)


def _unstretch(run: re.Match[str]) -> str:
    """Shorten sooo and yeahhh; only some letters are ever double in English."""
    at_end = run.end() == len(run.string)
    double = run[1] in ("elsfm" if at_end else "eolsft") or run[0] == run.string
    return run[1] * (2 if double else 1)
