"""The plain word behind a masked, stretched or stylised spelling: f***, heeey, ca$h."""

import re
from itertools import product

from barsmith.phonetics.dictionary import is_listed, lyric_entries
from barsmith.phonetics.spelling import EXCEPTIONS
from barsmith.text.lemmas import is_known, restore_g

BLEEP = "****"  # a word of which no letter shows

# What a masked word most likely stands for, the commonest first.
_OFTEN_MASKED = """fuck shit bitch nigga ass damn dick pussy hoe niggas bitches fucking fuckin
    fucked fucker fuckers fucks hoes cock cunt hell piss pissed slut sluts tits titties whore whores
    dicks pussies asses shits shitty shittin shitting bitchin bitching motherfucker motherfuckers
    motherfucking motherfuckin muthafucka muthafuckin bullshit goddamn asshole assholes dumbass
    badass bastard niggaz faggot sex kill weed drugs gun coke murder""".split()  # noqa: SIM905
_MASK = re.compile(r"[*#@$%&!_–—-]+|(?<=[a-z])[x0-9](?=[a-z])")
_DASHES = "–—-"
_LOOKALIKES = str.maketrans("$@!013", "saioie")
_RUN = re.compile(r"([a-z])\1+")
_STRETCH = re.compile(r"([a-z])\1\1")
# One doubled letter is a stretch only at the end, and only of a word that no list has.
_MAY_BE_HELD = re.compile(r"([a-z])\1(?:\1|$)")
_MOST_RUNS = 6
_ENDS_IN_OO = frozenset({"boo", "coo", "foo", "hoo", "moo", "shoo", "too", "woo", "zoo"})


def unmask(written: str) -> str | None:
    """The word that a lower-case spelling hides behind symbols, if it hides one."""
    shown = [part for part in _MASK.split(written) if part]
    if not shown or shown == [written] or is_listed(written):
        return None
    masks = "".join(_MASK.findall(written))
    if not masks.strip(_DASHES) and all(part in ("a", "i") or _is_word(part) for part in shown):
        return None  # a compound, or speech that breaks off
    patterns = [_fill(written, exact=True)]
    if len(masks) > 1 or masks in "*–—":  # the number of marks is often wrong
        patterns.append(_fill(written, exact=False))
    for pattern, word in product(patterns, _OFTEN_MASKED):
        if pattern.fullmatch(word) and (masks != "-" or len(word) > 3):
            return word
    if written[0].isalpha() or written[0] == "$":
        plain = written.translate(_LOOKALIKES)
        stylised = "$" in written or (written[-1].isalpha() and len(written) > 3)
        fills = [plain] if stylised and plain.isalpha() else []
        if re.fullmatch(r"[a-z]+\*+[a-z]+", written):
            fills = [written.replace("*", vowel) for vowel in "uiaoe"]
        return next((word for word in fills if _is_word(word)), None)
    return None


def _fill(written: str, exact: bool) -> re.Pattern[str]:
    pieces = _MASK.split(written)
    gaps = ["." * len(mask) if exact else ".+" for mask in _MASK.findall(written)]
    return re.compile("".join(re.escape(a) + b for a, b in zip(pieces, [*gaps, ""], strict=True)))


def _is_word(word: str) -> bool:
    is_long_enough = len(word) > 2 or word in ("be", "he", "ho")
    return is_long_enough and word.isalpha() and is_known(restore_g(word))


def unstretch(word: str) -> str:
    """A lower-case word with its held letters cut back: heeey, cooool, yess."""
    if not _MAY_BE_HELD.search(word):
        return word
    runs = list(_RUN.finditer(word))
    if len(runs) > _MOST_RUNS or lyric_entries(word) or word in EXCEPTIONS:
        return word
    if runs[0][0] == word:  # mmm
        return word[:2]
    is_held = _STRETCH.search(word)
    if not is_held and is_listed(word):
        return word
    pieces = _RUN.split(word)[::2]
    spellings = [
        "".join(piece + letters for piece, letters in zip(pieces, [*lengths, ""], strict=True))
        for lengths in product(*(_shortened(run) for run in runs))
    ]
    everyday = (one for one in spellings if lyric_entries(one) or is_known(restore_g(one)))
    found = next((one for one in everyday if is_listed(one) or one.endswith(("in", "in'"))), None)
    return found or (next(filter(is_listed, spellings), word) if is_held else word)


def _shortened(run: re.Match[str]) -> tuple[str, str]:
    """Both lengths that a run may have had, the likelier first."""
    letter, word = run[1], run.string
    if run.end() == len(word):
        double = letter in "elsf" or word[: run.start() + 2] in _ENDS_IN_OO
    else:
        double = len(run[0]) == 2 or letter not in "aiuyh"
    return (letter * 2, letter) if double else (letter, letter * 2)
