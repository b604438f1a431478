"""Plays one game for many variants, and forks it only where they disagree.

A set of variants is a number with a bit for each. Sharing must change no figure, so at any sign of
state that one variant could leave for another it raises `CannotShare`, and they play apart.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .copying import Snapshot
from .errors import CannotShare
from .moves import kept
from .players import Tactic
from .reading import only_reads
from .table import FAULTS, Seat, Table

if TYPE_CHECKING:
    from .referee import Referee

# A seat's own counts stand still while variants share it, and theirs are packed in this way.
NARROWED, DECIDED = 1, 1 + (1 << 32)
FAILURES_ALLOWED = 3


@functools.lru_cache(4096)
def members(variants: int) -> list[int]:
    return [index for index in range(variants.bit_length()) if variants >> index & 1]


class Family:
    """The variants of one request."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.row = _row(referee.players)
        self.everyone = (1 << len(referee.players)) - 1
        functions = {id(tactic.function): tactic.function for tactic, _ in self.row}
        reading = {key: only_reads(it, referee.memory) for key, it in functions.items()}
        self.suspects = 0
        for tactic, variants in self.row:
            self.suspects |= 0 if reading[id(tactic.function)] else variants
        self.tries = self.failures = 0

    def is_worth_trying(self) -> bool:
        referee = self.referee
        if referee.memory.has_blind_spot or getattr(referee.game.make, "_copy", True) is None:
            return False
        return self.failures < FAILURES_ALLOWED + self.tries // 4

    def play(self, seed: int, team: int) -> list[Any]:
        self.tries += 1
        # The first game is looked at closely whatever the bytecode says.
        return SharedGame(
            self, seed, team, self.everyone if self.tries == 1 else self.suspects
        ).play()


def _row(players: list[list[Tactic]]) -> list[tuple[Tactic, int]]:
    """One row of tactics, with the variants that ask each, in which every variant has its order."""
    row: list[tuple[Tactic, int]] = []
    for index in sorted(range(len(players)), key=lambda it: -len(players[it])):
        start = 0
        for tactic in players[index]:
            at = next((it for it in range(start, len(row)) if row[it][0] is tactic), None)
            if at is None:
                at = start
                row.insert(at, (tactic, 0))
            row[at], start = (tactic, row[at][1] | 1 << index), at + 1
    return row


class Fork:
    """A turn on which variants disagreed, kept until each of their moves has been played out."""

    def __init__(self, shared: SharedGame, moves: list[Any]) -> None:
        table = shared.table
        self.counts = [(it, (it.turns, it.narrowed, it.decided)) for it in table.seats.values()]
        self.made, self.spent = table.made, dict(table.clock.spent or {})
        self.luck = table.referee.luck.save()
        self.moves = moves
        if table.referee.game.is_adapter:
            self.game = table.game._copy()
        else:
            self.snapshot = Snapshot((table.game, moves), table.referee.memory)
            if not self.snapshot.is_faithful:
                raise CannotShare

    def resume(self, table: Table, index: int) -> None:
        for seat, counts in self.counts:
            seat.turns, seat.narrowed, seat.decided = counts
        table.clock.spent = dict(self.spent)
        table.referee.luck.restore(self.luck)
        if table.referee.game.is_adapter:
            table.game, moves = self.game._copy(), self.moves
        else:
            table.game, moves = self.snapshot.copy()
        table.game.play(moves[index])
        table.made = self.made + 1


class SharedGame:
    def __init__(self, family: Family, seed: int, team: int, suspects: int) -> None:
        self.family, self.memory, self.suspects = family, family.referee.memory, suspects
        self.table = family.referee.table(seed, team, [])
        self.variants = 0
        self.waiting: list[tuple[Fork, int, int]] = []
        self.counts: dict[int, int] = {}

    def play(self) -> list[Any]:
        items: list[Any] = [None] * len(self.family.referee.players)
        for variants, item in self._endings():
            for index in members(variants):
                items[index] = item
        packed = [0] * len(items)
        for variants, count in self.counts.items():
            for index in members(variants):
                packed[index] += count
        for index, count in enumerate(packed):
            (turns, narrowed, decided), opponents = items[index]["counts"]
            own = [turns, narrowed + count % 2**32, decided + (count >> 32)]
            items[index] = {**items[index], "counts": [own, opponents]}
        return items

    def _endings(self) -> Iterator[tuple[int, dict[str, Any]]]:
        table = self.table
        self._seat(self.family.everyone)
        while True:
            table.play()
            item = table.result()
            is_timed_out = table.fault and table.fault["kind"] == "timeout"
            if is_timed_out or self.memory.has_changed():
                raise CannotShare
            yield self.variants, item
            if not self.waiting:
                return
            fork, index, variants = self.waiting.pop()
            self._seat(variants)
            table.fault = None
            for seat in table.seats.values():
                if seat not in table.own:
                    seat.tactics = self.family.referee.opponent
            fork.resume(table, index)

    def _seat(self, variants: int) -> None:
        """A variant that is alone plays on at full speed."""
        self.variants, is_alone = variants, not variants & variants - 1
        for seat in self.table.own:
            seat.choose = None if is_alone else self._choose
            seat.tactics = self.family.referee.players[variants.bit_length() - 1]

    def _choose(self, seat: Seat, moves: list[Any]) -> Any:
        table, counts = self.table, self.counts
        is_suspect = bool(self.variants & self.suspects)
        view = None if table.is_view_renewed else table.view(seat)
        before = self._state(view, moves) if is_suspect and not table.is_view_renewed else None
        try:
            groups = self._narrow(seat, view, moves, is_suspect)
        except FAULTS:
            # Whose fault it is shows when they play apart.
            raise CannotShare from None
        finally:
            table.clock.asking = None
        if before and not (before.is_faithful and before.is_same(self._state(view, moves))):
            raise CannotShare
        chosen: dict[int, int] = {}
        for left, variants in groups:
            if len(left) == 1:
                move = left[0]
                counts[variants] = counts.get(variants, 0) + DECIDED
            else:
                move = seat.pick(left)
                if len(left) < len(moves):
                    counts[variants] = counts.get(variants, 0) + NARROWED
            chosen[id(move)] = chosen.get(id(move), 0) | variants
        if len(chosen) > 1:
            if table.fault or self.memory.has_changed():
                raise CannotShare
            fork, ids = Fork(self, moves), list(map(id, moves))
            self._seat(chosen.pop(id(move)))
            self.waiting += [(fork, ids.index(key), variants) for key, variants in chosen.items()]
        return move

    def _narrow(
        self, seat: Seat, view: Any, moves: list[Any], is_suspect: bool
    ) -> list[tuple[list[Any], int]]:
        """The moves that are left, for each group of variants. A question is asked only once."""
        clock = self.table.clock
        groups = [(moves, self.variants)]
        decided: list[tuple[list[Any], int]] = []
        branched: list[tuple[Tactic, list[Any], list[Any]]] = []
        for tactic, askers in self.family.row:
            if not askers & self.variants:
                continue
            after = []
            for group in groups:
                left, variants = group
                if not variants & askers:
                    after.append(group)
                    continue
                found = _already_asked(tactic, left, branched) if branched else None
                if found is None:
                    clock.asking = (tactic, seat, seat.turns)
                    seen = self.table.view(seat) if self.table.is_view_renewed else view
                    found = kept(tactic.ask(seen, [*left]), left)
                    if is_suspect and self.memory.has_changed():
                        raise CannotShare
                    if tactic.reached:
                        branched.append((tactic, left, found))
                if len(found) == len(left):
                    after.append(group)
                    continue
                (decided if len(found) == 1 else after).append((found, variants & askers))
                if variants & ~askers:
                    after.append((left, variants & ~askers))
            groups = after
            if not groups:
                break
        return decided + groups

    def _state(self, view: Any, moves: list[Any]) -> Snapshot:
        """Something that differs if a tactic has written on the game, its view or its moves."""
        return Snapshot((self.table.game, view, moves), self.memory)


def _already_asked(
    tactic: Tactic, left: list[Any], branched: list[tuple[Tactic, list[Any], list[Any]]]
) -> list[Any] | None:
    """One function's answer serves each variant that differs only in branches that it didn't reach."""
    for other, asked, found in branched:
        is_alike = other.function is tactic.function and other.params == tactic.params
        if is_alike and asked is left and not (other.off ^ tactic.off) & other.reached:
            return found
    return None
