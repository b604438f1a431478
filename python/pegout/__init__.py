"""Run pegout experiments from Python, and write players as Python functions."""

from pegout import bot
from pegout._commands import MatchResult, check, load, match, run
from pegout._program import InputError, PegoutError
from pegout._result import Result

__all__ = [
    "InputError",
    "MatchResult",
    "PegoutError",
    "Result",
    "bot",
    "check",
    "load",
    "match",
    "run",
]
