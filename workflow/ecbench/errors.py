"""The errors that end a command with a message and an exit status."""


class EcbenchError(Exception):
    """A wrong answer or a failed job. The message is empty if a child process has already given it."""

    status = 1


class BadInputError(EcbenchError):
    """Input that the user can mend."""

    status = 2
