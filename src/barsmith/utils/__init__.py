"""Errors, safe files, the terminal, hardware and the model hub."""
