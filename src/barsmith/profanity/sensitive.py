"""Words too often innocent for the lexicon to flag, but too often not to be offered unasked."""

from barsmith.profanity.lexicon import BUILTIN, load_lexicon

SENSITIVE = load_lexicon(BUILTIN.with_name("sensitive.csv"))
