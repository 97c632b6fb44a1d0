"""The n-gram baseline."""
