"""Reading, cleaning and splitting lyrics."""
