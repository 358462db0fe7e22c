"""Errors that a user can mend. Interfaces show them as one line, without a traceback."""


class UserError(Exception):
    """A mistake in a setting, a file or the environment. The message says what happened and what to do."""


class InvalidReview(UserError):
    """One review cannot be analyzed; those around it can. `reason` is a short code, safe as a metric's label."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason
