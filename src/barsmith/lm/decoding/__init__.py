"""Fast inference: the KV cache, tree attention and CPU kernels."""
