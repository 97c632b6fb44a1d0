"""Printing users' text without letting it drive the terminal."""

import json
import re

_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(line: str) -> str:
    """One line, with escape codes and other control characters spelt out."""
    return _CONTROLS.sub(lambda match: ascii(match.group())[1:-1], line)


def print_json(value: object) -> None:
    print(json.dumps(value))
