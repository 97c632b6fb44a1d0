"""Words too often innocent for the lexicon to flag, but too often not to be offered unasked."""

from barsmith.profanity.lexicon import Entry

_WORDS = """
    bender bondage breast caca cack cholo condom cootie crotch diddle dipstick dix dong fondle
    grope jigga klan knob lingerie moan molest muff naked nazi nip nipple nude panties rectum
    scummy sex sexual sexually sexy slit snatch spank spook spooky spunk spunky squirt stripper
    suck swine tart thigh thong tramp transvestite undress virgin wang weiner
"""
SENSITIVE = tuple(Entry(word, "sensitive", 1.0) for word in _WORDS.split())
