"""The rules that steer the search, one a file."""
