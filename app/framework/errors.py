"""The error whose message is meant for the user."""


class UserError(ValueError):
    """A request that cannot be met. The page shows the message as plain text, and nothing is logged."""
