"""What is asked of a model that writes verses, and the interface that it offers."""
