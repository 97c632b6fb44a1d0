"""Verses that rhyme and stay clean by construction."""
