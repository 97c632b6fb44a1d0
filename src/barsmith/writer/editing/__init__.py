"""The clean edit."""
