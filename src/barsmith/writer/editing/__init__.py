"""The radio edit."""
