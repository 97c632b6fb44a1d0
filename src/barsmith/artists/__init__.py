"""An artist's style: learnt from the user's corpus, and measured in a verse."""
