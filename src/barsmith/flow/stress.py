"""A line's stresses."""

from barsmith.rhyme.tokens import encode_line


def stress_pattern(line: str) -> str:
    """A digit a syllable, as `analyze` and the studio show it: 0 none, 1 primary, 2 secondary."""
    return "".join([sound.stresses for sound in encode_line(line)])
