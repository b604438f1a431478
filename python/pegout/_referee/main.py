"""Reads pegout's requests and writes the answers, as `docs/dev/referees.md` describes."""

from __future__ import annotations

import json
import time
from typing import Any, BinaryIO

from .clock import Clock
from .errors import Mistake, Overrun, trace

SECONDS_A_LINE = 0.5
BYTES_A_LINE = 400_000
LONGEST_ERROR = 20_000


class Answers:
    def __init__(self, output: BinaryIO) -> None:
        self.output = output
        self.items: list[Any] = []
        self.written_at = time.monotonic()
        self.is_writing = False

    def add(self, item: Any) -> None:
        self.items.append(item)
        if len(self.items) >= 1000 or time.monotonic() - self.written_at > SECONDS_A_LINE:
            self.flush()

    def flush(self) -> None:
        items, self.items = self.items, []
        if items:
            self._write_items(items)

    def _write_items(self, items: list[Any]) -> None:
        line = json.dumps(items, separators=(",", ":"), allow_nan=False)
        if len(line) > BYTES_A_LINE and len(items) > 1:
            self._write_items(items[: len(items) // 2])
            self._write_items(items[len(items) // 2 :])
        else:
            self._write(line)

    def show_life(self) -> None:
        """The clock's signal calls this, perhaps in the middle of another line."""
        if not self.is_writing and time.monotonic() - self.written_at > SECONDS_A_LINE:
            self._write("[]")

    def fail(self, message: str) -> None:
        self.items = []
        self._write(json.dumps({"error": message[:LONGEST_ERROR]}))

    def _write(self, line: str) -> None:
        self.is_writing = True
        self.output.write(f"{line}\n".encode())
        self.output.flush()
        self.written_at, self.is_writing = time.monotonic(), False


def serve(setup: dict[str, Any], requests: BinaryIO, output: BinaryIO) -> None:
    answers = Answers(output)
    clock = Clock(setup["timeout_ms"] / 1000, answers.show_life)
    referee = None
    for line in requests:
        try:
            referee = referee or _referee(setup, clock)
            answers.written_at = time.monotonic()
            _answer(referee, json.loads(line), answers, clock)
        except Mistake as mistake:
            answers.fail(str(mistake))
        except Overrun as overrun:
            answers.fail(
                "the game seems never to end; if it is only slow, raise `timeout_ms`\n"
                + trace(overrun)
            )
        except (Exception, SystemExit) as error:  # noqa: BLE001 - The game may raise any.
            answers.fail(f"the game raised an exception\n{trace(error)}")


def _referee(setup: dict[str, Any], clock: Clock) -> Any:
    if setup["game"].get("match"):
        from .match import Match

        return Match(setup["game"], clock)
    from .referee import Referee

    return Referee(setup["game"], clock, setup.get("shares", True))


def _answer(referee: Any, request: dict[str, Any], answers: Answers, clock: Clock) -> None:
    """The last item waits until the clock has stopped, since no line may follow it."""
    held: list[Any] = []
    try:
        for item in referee.answer(request):
            if held:
                answers.add(held.pop())
            held.append(item)
    finally:
        clock.stop()
    answers.items += held
    answers.flush()
