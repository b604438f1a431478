"""Knows whose code is running, and interrupts it once that has had its time for one game."""

from __future__ import annotations

import signal
import time
from collections.abc import Callable
from typing import Any

from .errors import Overrun


class Clock:
    """Time is sampled by a signal, since reading it around each call would slow every move."""

    def __init__(self, limit: float, show_life: Callable[[], None]) -> None:
        self.limit = limit
        self.show_life = show_life
        # The tactic that is being asked, its seat and that seat's turn; None while the game runs.
        self.asking: tuple[Any, Any, int] | None = None
        # The seconds that each side has had, and under None the game itself. It is None between games.
        self.spent: dict[object, float] | None = None
        self.last = time.monotonic()

    def start(self) -> None:
        self.last = time.monotonic()
        self._tick_every(min(max(self.limit / 10, 0.001), 0.05))

    def stop(self) -> None:
        self.spent = self.asking = None
        self._tick_every(0)

    def _tick_every(self, seconds: float) -> None:
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGALRM, self._tick)
            signal.setitimer(signal.ITIMER_REAL, seconds, seconds)

    def _tick(self, *_: object) -> None:
        now = time.monotonic()
        # One long gap is more likely a suspended process than a slow tactic.
        passed, self.last = min(now - self.last, 1.0), now
        if self.spent is not None:
            side = self.asking and self.asking[1].side
            self.spent[side] = self.spent.get(side, 0.0) + passed
            if self.spent[side] > self.limit:
                raise Overrun(f"it took more than {self.limit:g} s in one game")
        self.show_life()
