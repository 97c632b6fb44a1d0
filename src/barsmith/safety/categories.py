"""What a line can be flagged for."""

UNFIT = ("sexual", "gore", "hate", "self-harm")
"""Never shown without --explicit."""
MATURE = ("drugs", "weapons")
"""Shown, but flagged by a strict radio edit."""
CATEGORIES = UNFIT + MATURE
