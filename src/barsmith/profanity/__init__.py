"""The lexicon, its matcher and the slur score."""
