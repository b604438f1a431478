"""Run pegout experiments from Python, and write players as Python functions."""

from pegout import bot
from pegout._ablate import ablate
from pegout._commands import MatchResult, check, load, match, run
from pegout._diff import Diff, diff
from pegout._program import InputError, PegoutError
from pegout._result import Result

__all__ = [
    "Diff",
    "InputError",
    "MatchResult",
    "PegoutError",
    "Result",
    "ablate",
    "bot",
    "check",
    "diff",
    "load",
    "match",
    "run",
]
