"""The word tokenizer, lemmas and the copy index."""
