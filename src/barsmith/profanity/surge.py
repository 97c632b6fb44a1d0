"""Surge AI's obscenity list (MIT), which Raply used. It is downloaded on request."""

import hashlib
from pathlib import Path

from platformdirs import user_cache_path

from barsmith.lyrics.formats.plain_text import TEXT_LIMIT
from barsmith.utils.errors import UserError
from barsmith.utils.files import replacing

URL = (
    "https://raw.githubusercontent.com/surge-ai/profanity/"
    "77dabf36454fd9b0f85c777c2808d416bc41f797/profanity_en.csv"
)
SHA256 = "45214f1e4522a1c36cee7efa94440fce4188871db105abeb93d9dfe8c66feb6a"

# Listed, but nearly always innocent in lyrics.
FALSE_POSITIVES = frozenset(
    {"69", "abbie", "bates", "bbc", "buttermilk", "crow", "crows"}
    | {"finger", "forked", "hustler", "nuggets", "peter", "sack", "sheet"}
    | {"sh! +"}  # would be read as "sh"
)


def download() -> Path:
    """The path of the pinned list in the user's cache, fetched if it is missing or damaged."""
    from http.client import HTTPException  # slow to import, and seldom needed
    from urllib.request import urlopen

    path = user_cache_path("barsmith") / "profanity_en.csv"
    if path.is_file() and _is_pinned(path.read_bytes()):
        return path
    fix = f"save {URL} yourself and give its path as the lexicon"
    try:
        with urlopen(URL, timeout=30) as response:
            data = response.read(TEXT_LIMIT)
        if not _is_pinned(data):
            raise UserError(f"the downloaded Surge list has the wrong checksum; {fix}")
        with replacing(path) as draft:
            draft.write_bytes(data)
    except (OSError, HTTPException) as error:
        raise UserError(f"cannot download the Surge list ({error}); {fix}") from None
    return path


def _is_pinned(data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == SHA256
