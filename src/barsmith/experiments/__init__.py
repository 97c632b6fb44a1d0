"""Outside systems, runs over several seeds, and comparing them."""
