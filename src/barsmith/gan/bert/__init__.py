"""BERT as a masked language model of rap lines."""
