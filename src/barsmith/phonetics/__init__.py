"""Pronunciation, syllables and stress."""
