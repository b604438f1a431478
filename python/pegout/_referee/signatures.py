"""Says whether a tactic wants its player's `params`. The host of Python bots uses it too."""

from __future__ import annotations

import inspect
from typing import Any


def takes_params(function: Any, has_params: bool) -> bool:
    try:
        third = list(inspect.signature(function).parameters.values())[2:3]
    except ValueError:
        return False
    # A third parameter with a default may be the function's own, such as a depth.
    wants = [it for it in third if it.kind <= it.POSITIONAL_OR_KEYWORD]
    return any(has_params or it.default is it.empty or it.name == "params" for it in wants)
