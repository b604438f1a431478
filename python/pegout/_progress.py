"""A bar that shows how the work is going, in a notebook or on a terminal."""

from __future__ import annotations

import html
import sys
from typing import Any


class Progress:
    """It is there from when it is shown until it is closed."""

    def __init__(self) -> None:
        self._display: Any = None
        self._width = 0

    def show(self, line: str) -> None:
        """`line` is the stage, the games that are done, and all its games."""
        stage, done, total = line.split()
        words = f"{stage}: {int(done):,} of {int(total):,} games"
        if _is_in_notebook():
            bar = f'<progress value="{done}" max="{total}"></progress> {html.escape(words)}'
            self._update({"text/html": bar, "text/plain": words})
        elif sys.stderr.isatty():
            self._overwrite(words)

    def close(self) -> None:
        if self._display is not None:
            self._update({"text/html": "", "text/plain": ""})
        if self._width:
            self._overwrite("")

    def _update(self, bundle: dict[str, str]) -> None:
        from IPython.display import display

        if self._display is None:
            self._display = display(bundle, raw=True, display_id=True)
        else:
            self._display.update(bundle, raw=True)

    def _overwrite(self, words: str) -> None:
        print(words.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(words)


def _is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
