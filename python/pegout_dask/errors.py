"""The one error of this package."""

FAILED = 1
BAD_INPUT = 2


class PegoutError(Exception):
    """A message for the user, and the exit status that goes with it."""

    def __init__(self, message: str, status: int = FAILED) -> None:
        # Both go to the base class, so that the error survives its trip from a worker.
        super().__init__(message, status)
        self.message = message
        self.status = status

    def __str__(self) -> str:
        return self.message
