"""The models that write verses, as their folders and metrics files are named."""

MODELS = ("writer", "slurs", "mitislurs", "gan", "baseline")
