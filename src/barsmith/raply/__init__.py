"""Raply: GPT-2, fine-tuned on rap."""
