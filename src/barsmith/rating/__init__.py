"""Blind rating: sheets for readers to mark, and metrics from their marks."""
