"""What can go wrong, other than in the user's own code."""

from __future__ import annotations

from collections.abc import Iterable


class Mistake(Exception):
    """Stops the run with a whole message for the user, and no traceback."""


class StrayMove(Exception):
    """A tactic returned something that isn't among its moves."""


class Overrun(BaseException):
    """Time is up. It isn't an `Exception`, so that the user's code is unlikely to catch it."""


class CannotShare(Exception):
    """Going on together might change a figure, so the variants must play this game apart."""


def trace(error: BaseException) -> str:
    from .explaining import users_traceback

    return users_traceback(error)


def hint(name: str, known: Iterable[str]) -> str:
    from .explaining import suggestion

    return suggestion(name, list(known))
