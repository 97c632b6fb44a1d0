"""Fetching lyrics from Genius."""
