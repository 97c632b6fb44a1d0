"""Fitting the baseline."""
