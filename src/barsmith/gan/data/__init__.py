"""Word vectors, tf-idf and the loaders."""
