"""What a line must do, whichever model proposes it."""
