"""The content classifier, and the one gate that all output passes."""
