"""The measures, the judge and the bootstrap."""
