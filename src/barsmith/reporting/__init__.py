"""Tables, figures and diffs, made from metrics files. Nothing here loads a model."""
