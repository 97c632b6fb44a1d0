"""Writing with a trained generator."""
