"""Rhyme: similarity, density, the classifier, schemes and the finder."""
