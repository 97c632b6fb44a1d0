"""Loading a causal language model: what training and decoding share."""
