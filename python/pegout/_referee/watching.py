"""Answers the requests that look at each turn of a game."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .moves import kept
from .table import FAULTS, PLAYER, Seat, Table

if TYPE_CHECKING:
    from .referee import Referee

MOST_FAILURES = 30
LONGEST_POSITION = 4_000
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def steady(text: str) -> str:
    """Without the addresses of objects, which differ in every process."""
    return ADDRESS.sub("", text)


def index_of(move: Any, moves: list[Any]) -> int:
    return list(map(id, moves)).index(id(move))


def digested(table: Table) -> dict[str, Any]:
    digest = hashlib.blake2b(digest_size=8)

    def add(*parts: object) -> None:
        digest.update(steady(repr((table.position(), parts))).encode(errors="replace"))

    def watch(seat: Seat, view: Any, moves: list[Any], move: Any) -> Any:
        add(seat.number, len(moves), index_of(move, moves), move)
        return move

    table.watch = watch
    table.play()
    add()
    return {**table.result(), "digest": digest.hexdigest()}


def branches(referee: Referee, request: dict[str, Any]) -> Iterator[Any]:
    variant, tactics = request["players"][0], referee.players[0]
    count = max((bit.bit_length() for *_, bit in variant.get("switches") or ()), default=0)
    bits = [referee.files.our_bits(variant, 1 << index) for index in range(count)]
    # Any answer may rest on a branch that was worked out before.
    cached = referee.files.our_bits(variant, variant.get("cached", 0))
    found: dict[str, Any] = {"turns": 0, "branches": [[0, 0] for _ in bits]}

    def watch(seat: Seat, view: Any, moves: list[Any], move: Any) -> Any:
        if table.is_asked(seat, moves) and seat.tactics:
            tactic = seat.tactics[0]
            found["turns"] += 1
            for bit, counts in zip(bits, found["branches"]):
                counts[0] += bool(bit & (tactic.reached | cached))
                counts[1] += bool(bit & (tactic.taken | cached & ~tactic.off))
        return move

    for seed, team in request["games"]:
        table = referee.table(seed, team, tactics)
        table.watch = watch
        table.play()
    yield found


def compare(referee: Referee, request: dict[str, Any]) -> Iterator[Any]:
    first, *others = referee.players
    # Each has a side of its own, so that its time is nobody else's.
    rivals = [Rival(tactics, -1 - index) for index, tactics in enumerate(others)]

    def watch(seat: Seat, view: Any, moves: list[Any], move: Any) -> Any:
        if seat.side == PLAYER and not table.fault and table.made >= referee.random_moves:
            for rival in rivals:
                if not rival.found["is_failing"]:
                    rival.compare(table, seat, view, moves, move)
        return move

    for seed, team in request["games"]:
        table = referee.table(seed, team, first)
        table.watch = watch
        table.play()
    yield from (rival.found for rival in rivals)


class Rival:
    """A variant that is asked what it would have done in the player's place."""

    def __init__(self, tactics: list[Any], side: int) -> None:
        self.tactics, self.side, self.failures = tactics, side, 0
        self.found: dict[str, Any] = {"turns": 0, "changed": 0}
        self.found.update(is_failing=False, example=None)

    def compare(self, table: Table, seat: Seat, view: Any, moves: list[Any], move: Any) -> None:
        found = self.found
        rival, left = Seat(seat.number, self.side, table.seed, self.tactics), moves
        rival.turns = seat.turns
        try:
            for tactic in self.tactics:
                if len(left) > 1:
                    table.clock.asking = (tactic, rival, rival.turns)
                    left = kept(tactic.ask(view, [*left]), left)
        except FAULTS:
            self.failures += 1
            found["is_failing"] = self.failures >= MOST_FAILURES
            return
        finally:
            table.clock.asking = None
        found["turns"] += 1
        other = rival.pick(left)
        if other is not move:
            found["changed"] += 1
            if found["example"] is None:
                name = getattr(table.game, "_name_move", str)
                texts = {"position": table.position(), "with": name(move), "without": name(other)}
                found["example"] = {key: steady(it)[:LONGEST_POSITION] for key, it in texts.items()}
