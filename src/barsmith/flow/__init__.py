"""Syllables on the beat: one likely way to rap a text."""
