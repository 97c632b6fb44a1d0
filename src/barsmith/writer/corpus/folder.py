"""The file that a trained writer keeps beside its weights."""

WORD_COUNTS = "word_counts.json"
