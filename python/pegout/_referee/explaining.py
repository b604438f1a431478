"""Puts errors into words. It is slow to import, so that waits until there is one."""

from __future__ import annotations

import difflib
import inspect
import traceback
from typing import Any

OUR_FILES = ("<pegout>", "<frozen importlib")


def users_traceback(error: BaseException) -> str:
    whole = traceback.TracebackException.from_exception(error)
    part: traceback.TracebackException | None = whole
    while part:
        part.stack[:] = [it for it in part.stack if not it.filename.startswith(OUR_FILES)]
        if isinstance(error, SyntaxError):
            part.stack[:] = [it for it in part.stack if it.name != "parse"]
        part = part.__cause__ or part.__context__
    return "".join(whole.format()).replace(f"{__package__}.errors.", "").rstrip()


def suggestion(name: str, known: list[str]) -> str:
    """The end of a sentence that says that `name` is unknown."""
    by_lower_case = {it.lower(): it for it in known}
    for near in difflib.get_close_matches(name.lower(), by_lower_case, 1):
        return f"; did you mean `{by_lower_case[near]}`?"
    return f"; it has {', '.join(known)}" if known else ""


def wrong_arguments(make: Any, name: str, rules: dict[str, Any]) -> str | None:
    """Why a game can't be given a seed and these rules, if its signature shows why."""
    try:
        parameters = list(inspect.signature(make).parameters.values())
    except (TypeError, ValueError):
        return None
    if not parameters or parameters[0].kind > inspect.Parameter.VAR_POSITIONAL:
        return f"{name} must take a seed, as in `def __init__(self, seed):`"
    named = [it for it in parameters[1:] if it.kind in (it.POSITIONAL_OR_KEYWORD, it.KEYWORD_ONLY)]
    known = [it.name for it in named]
    for rule in rules:
        if rule not in known and parameters[-1].kind != inspect.Parameter.VAR_KEYWORD:
            return f"{name} takes no rule `{rule}`{suggestion(rule, known)}"
    for it in named:
        if it.default is it.empty and it.name not in rules:
            return f"{name} needs the rule `{it.name}`; set it under [rules], or give it a default"
    return None
