"""Rhyme schemes: which lines of a verse rhyme together."""

import re

from barsmith.utils.errors import UserError

FREE = "X"


def rhyme_families(scheme: str, bars: int) -> list[int]:
    """For each line, the number of the first line that it rhymes with: its own if there is none.

    The pattern repeats with fresh rhymes, so AABB goes on CCDD. A pattern in which no letter
    recurs keeps its rhymes instead, so A is one rhyme throughout.
    """
    pattern = re.sub(r"[\s,-]", "", scheme).upper()
    if not re.fullmatch("[A-Z]+", pattern):
        raise UserError(f"the scheme {scheme!r} must be letters, such as AABB, with X for no rhyme")
    letters = pattern.replace(FREE, "")
    renews = len(set(letters)) < len(letters)
    firsts: dict[tuple[str, int], int] = {}
    families = []
    for line in range(bars):
        turn, place = divmod(line, len(pattern))
        family = (pattern[place], turn if renews else 0)
        families.append(line if pattern[place] == FREE else firsts.setdefault(family, line))
    return families
