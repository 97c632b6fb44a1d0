"""Raply, and the causal language model code that the writer builds on."""
