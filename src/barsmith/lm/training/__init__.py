"""Fine-tuning a causal language model."""
