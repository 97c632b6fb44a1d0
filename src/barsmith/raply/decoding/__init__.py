"""Sampling from Raply's models."""
