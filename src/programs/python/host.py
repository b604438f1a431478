"""Serves a user's functions to pegout, with a switch around each branch.

It is run after bot.py, and the referee's signatures.py and switches.py.
A request starts with the branches that are off, and an answer with those that were reached and taken.
Each is a hexadecimal number, with a bit for each branch.
"""

from __future__ import annotations

import builtins
import functools
import json
import os
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pegout._referee.signatures import takes_params  # noqa: TC004
    from pegout._referee.switches import Importer, Switches  # noqa: TC004
    from pegout.bot import Tactic, _narrow, _plain, _StrayMove  # noqa: TC004


class Functions(dict[str, Any]):
    """A file's functions as tactics, by name."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module

    def __contains__(self, name: object) -> bool:
        return True

    def __missing__(self, name: str) -> Tactic:
        function: Any = functools.reduce(getattr, name.split("."), self.module)
        wants = [takes_params(function, has_params) for has_params in (False, True)]

        def tactic(request: Any, moves: Any) -> Any:
            params = request.get("params", {})
            if wants[bool(params)]:
                return function(request, moves, params)
            return function(request, moves)

        self[name] = tactic if any(wants) else function
        return tactic if any(wants) else function


def main() -> None:
    player = json.loads(sys.argv.pop())
    # The player's own code can neither read a request, nor print what is taken for an answer.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.argv = [player["file"]]
    switches = vars(builtins)["__pegout__"] = Switches(player["off"])
    file = Path(player["file"])
    folder, importer = file.parent.resolve(), Importer()
    for name, span, bit in player["switches"]:
        importer.bits.setdefault((folder / name).resolve(), {})[tuple(span)] = bit
    functions = Functions(importer.load(folder / file.name))
    for line in requests:
        off, text = line.split(b" ", 1)
        request = json.loads(text)
        switches.begin(int(off, 16))
        names = [player["function"]] if player["function"] else request["tactics"]
        try:
            kept = json.dumps({"keep": _narrow(request, functions, names)})
        except _StrayMove as stray:
            if not player["function"] or not isinstance(stray.move, dict):
                raise
            # A whole player's move is for pegout to judge, which says why it is illegal.
            kept = json.dumps(stray.move, default=_plain)
        print(f"{switches.reached:x} {switches.taken:x} {kept}", file=answers, flush=True)


try:
    main()
except Exception as error:  # noqa: BLE001 - Any error is shown, with only the user's own frames.
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == "<pegout>":
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    sys.exit(1)
