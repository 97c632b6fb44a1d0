"""Faster linear layers for a CPU, for weights that no longer change."""
