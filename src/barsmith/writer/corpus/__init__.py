"""What a tuned writer keeps of its corpus, and its text format."""
