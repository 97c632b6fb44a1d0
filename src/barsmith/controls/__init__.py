"""Systems that show what a score is worth. They are scored, and never write for a person."""
