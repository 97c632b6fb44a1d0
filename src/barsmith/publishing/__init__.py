"""Trained models as folders that others can load."""
