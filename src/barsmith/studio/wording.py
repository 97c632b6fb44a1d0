"""A model's errors, which are worded for the command line, in the page's own terms."""

from barsmith.utils.errors import UserError

_PAGE_TERMS = {
    "--bars": "Bars",
    "--syllables": "Syllables",
    "--use": "“Words to use”",
    "--end": "“End word”",
    "--flow": "“Flow of”",
    "--allow it": "start the studio with --allow",
    # The page has no seed: it draws a new one for each job.
    ", scheme or seed": " or scheme",
    "scheme or seed": "scheme",
    ", seed or model": " or model",
}


def page_message(error: UserError) -> str:
    message = str(error)
    for theirs, ours in _PAGE_TERMS.items():
        message = message.replace(theirs, ours)
    return message
