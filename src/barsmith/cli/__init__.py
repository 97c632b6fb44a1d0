"""The barsmith command: one file a verb."""
