"""Pronunciations, syllables and rhyme."""
