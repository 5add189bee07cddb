"""The one exception that is shown to users."""


class Problem(Exception):
    """Input that cannot be used. The message says why, in plain words, and what to do."""
