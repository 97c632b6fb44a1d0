"""Tuning the writer on a corpus."""
