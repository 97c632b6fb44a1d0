"""The files that a trained writer keeps beside its weights."""

WORD_COUNTS = "word_counts.json"
COPY_INDEX = "copy_index.npy"
