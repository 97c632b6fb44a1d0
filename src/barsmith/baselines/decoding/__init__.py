"""Writing with the baseline."""
