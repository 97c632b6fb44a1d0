"""Causal language models, for Raply, the writer and the judge."""
