"""The one error that is the user's to fix."""


class UserError(Exception):
    """A mistake in input or settings. The message is one line: the cause, then the fix."""
