"""Plays one game for many variants, and forks it only where they disagree.

A set of variants is a number with a bit for each. Sharing must change no figure, so at any sign of
state that one variant could leave for another it raises `CannotShare`, and they play apart.
"""

from __future__ import annotations

import contextlib
import functools
from typing import TYPE_CHECKING, Any

from .copying import fingerprint, fork
from .errors import CannotShare
from .moves import kept
from .players import Tactic
from .reading import only_reads
from .table import FAULTS, Seat, Table

if TYPE_CHECKING:
    from .referee import Referee

# Some tactics, each with the variants that ask it.
Row = list[tuple[Tactic, int]]
# The counts that differ between variants are added up as one number.
NARROWED, DECIDED = 1, 1 + (1 << 32)
FAILURES_ALLOWED = 3


@functools.lru_cache(4096)
def members(variants: int) -> list[int]:
    return [index for index in range(variants.bit_length()) if variants >> index & 1]


class Family:
    """Variants that have the same opponent and rules."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.row = _row(referee.players)
        functions = {id(tactic.function): tactic.function for tactic, _ in self.row}
        self.readers = {key for key, it in functions.items() if only_reads(it, referee.memory)}
        self.plans: dict[int, tuple[list[Tactic], Row, bool]] = {}
        self.tries = self.failures = 0
        # It is None until a game has forked. That one is played apart too, for comparison.
        self.is_sound: bool | None = None

    def play(self, seed: int, team: int) -> list[Any]:
        referee = self.referee
        is_futile = self.failures >= FAILURES_ALLOWED + self.tries // 4
        if is_futile or self.is_sound is False or referee.memory.has_blind_spot:
            return referee.play_apart(seed, team)
        self.tries += 1
        shared, items = SharedGame(self, seed, team), None
        # An exception that is the game's own is raised again when they play apart.
        with contextlib.suppress(Exception):
            items = shared.play()
        if items is None:
            self.failures += 1
            self.readers.clear()
            self.plans.clear()
            return referee.play_apart(seed, team)
        if self.is_sound is None and shared.has_forked:
            apart = referee.play_apart(seed, team)
            self.is_sound = items == apart
            return apart
        return items

    def plan(self, variants: int) -> tuple[list[Tactic], Row, bool]:
        """The tactics that all these ask first, the rest, and whether the rest might write."""
        if variants not in self.plans:
            if len(self.plans) > 50_000:
                self.plans.clear()
            row = [(it, askers & variants) for it, askers in self.row if askers & variants]
            count = next((at for at, it in enumerate(row) if it[1] != variants), len(row))
            is_suspect = any(id(it.function) not in self.readers for it, _ in row[count:])
            self.plans[variants] = [it for it, _ in row[:count]], row[count:], is_suspect
        return self.plans[variants]

    @functools.cached_property
    def repeats(self) -> bool:
        from .checking import repeats

        return self.referee.game.is_adapter or repeats(self.referee)


def _row(players: list[list[Tactic]]) -> Row:
    """One row, in which every variant finds its own tactics in its own order."""
    row: Row = []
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
    """A copy of a game, and the move that some variants would have made in it."""

    def __init__(self, table: Table, moves: list[Any], index: int) -> None:
        referee = table.referee
        self.counts = [(it, (it.turns, it.narrowed, it.decided)) for it in table.seats.values()]
        self.made, self.spent = table.made, dict(table.clock.spent or {})
        self.luck = referee.luck.save()
        if not referee.game.is_adapter:
            table.game, self.game, moves = fork(table.game, moves, referee.memory)
        elif getattr(table.game, "_copy", None):
            self.game = table.game._copy()
        else:
            raise CannotShare
        self.move = moves[index]

    def resume(self, table: Table) -> None:
        for seat, counts in self.counts:
            seat.turns, seat.narrowed, seat.decided = counts
            seat.tactics = table.referee.opponent
        table.game, table.made, table.fault = self.game, self.made + 1, None
        table.clock.spent = self.spent
        table.referee.luck.restore(self.luck)
        self.game.play(self.move)


class SharedGame:
    def __init__(self, family: Family, seed: int, team: int) -> None:
        self.family, self.referee, self.seed, self.team = family, family.referee, seed, team
        self.variants, self.has_forked = 0, False
        # Those that have no fork start again from the seed.
        self.forks: list[tuple[int, Fork]] = []
        self.restarts = [(1 << len(self.referee.players)) - 1]

    def play(self) -> list[Any]:
        items: list[Any] = [None] * len(self.referee.players)
        while self.restarts:
            variants = self.restarts.pop()
            if self.variants and not self.family.repeats:
                raise CannotShare
            self.table = self.referee.table(self.seed, self.team, [])
            self.counts: dict[int, int] = {}
            endings = [self._play_on(variants)]
            while self.forks:
                variants, waiting = self.forks.pop()
                waiting.resume(self.table)
                endings.append(self._play_on(variants))
            self._hand_out(endings, items)
        return items

    def _play_on(self, variants: int) -> tuple[int, dict[str, Any]]:
        table = self.table
        self._seat(variants)
        table.play()
        item = table.result()
        # One variant may have been charged for the time of another's tactics.
        is_timed_out = table.fault and table.fault["kind"] == "timeout"
        if is_timed_out or self.referee.memory.has_changed():
            raise CannotShare
        return self.variants, item

    def _hand_out(self, endings: list[tuple[int, dict[str, Any]]], items: list[Any]) -> None:
        packed = [0] * len(items)
        for variants, count in self.counts.items():
            for index in members(variants):
                packed[index] += count
        for variants, item in endings:
            (turns, narrowed, decided), opponents = item["counts"]
            for index in members(variants):
                own = [turns, narrowed + packed[index] % 2**32, decided + (packed[index] >> 32)]
                items[index] = {**item, "counts": [own, opponents]}

    def _seat(self, variants: int) -> None:
        """The table asks the tactics that all have in common at full speed, and leaves us the rest."""
        self.variants = variants
        common, self.rest, is_suspect = self.family.plan(variants)
        # The first game is looked at closely, whatever the bytecode says.
        self.is_suspect = is_suspect or self.family.tries == 1
        for seat in self.table.own:
            seat.tactics, seat.settle = common, self._settle if self.rest else None

    def _settle(self, seat: Seat, view: Any, moves: list[Any], left: list[Any]) -> Any:
        before = self._state(view, moves) if self.is_suspect else None
        try:
            groups = self._narrow(seat, view, left)
        except FAULTS:
            # Whose fault it is shows when they play apart.
            raise CannotShare from None
        finally:
            self.table.clock.asking = None
        if before and before != self._state(view, moves):
            raise CannotShare
        counts = self.counts
        chosen: dict[int, int] = {}
        for found, variants in groups:
            if len(found) == 1:
                move = found[0]
                counts[variants] = counts.get(variants, 0) + DECIDED
            else:
                move = seat.pick(found)
                if len(found) < len(moves):
                    counts[variants] = counts.get(variants, 0) + NARROWED
            if variants == self.variants:
                return move
            chosen[id(move)] = chosen.get(id(move), 0) | variants
        if len(chosen) > 1:
            self._seat(chosen.pop(id(move)))
            for index, other in enumerate(moves):
                if id(other) in chosen:
                    self._fork(chosen.pop(id(other)), moves, index)
        return move

    def _fork(self, variants: int, moves: list[Any], index: int) -> None:
        if self.table.fault or self.referee.memory.has_changed():
            raise CannotShare
        self.has_forked = True
        try:
            self.forks.append((variants, Fork(self.table, moves, index)))
        except CannotShare:
            self.restarts.append(variants)

    def _narrow(self, seat: Seat, view: Any, left: list[Any]) -> list[tuple[list[Any], int]]:
        """The moves that are left, for each group of variants. A question is asked only once."""
        clock, groups = self.table.clock, []
        branched: list[tuple[Tactic, list[Any], list[Any]]] = []
        waiting = [(self.rest, left, self.variants)]
        while waiting:
            row, left, variants = waiting.pop()
            for at, (tactic, askers) in enumerate(row):
                askers &= variants
                if not askers:
                    continue
                found = _already_asked(tactic, left, branched) if branched else None
                if found is None:
                    clock.asking = (tactic, seat, seat.turns)
                    found = kept(tactic.ask(view, [*left]), left)
                    if self.is_suspect and self.referee.memory.has_changed():
                        raise CannotShare
                    if tactic.reached:
                        branched.append((tactic, left, found))
                if len(found) < len(left):
                    if len(found) == 1:
                        groups.append((found, askers))
                    else:
                        waiting.append((row[at + 1 :], found, askers))
                    variants ^= askers
                    if not variants:
                        break
            else:
                groups.append((left, variants))
        return groups

    def _state(self, view: Any, moves: list[Any]) -> object:
        """Something that differs if a tactic has written on the game, its view or its moves."""
        if self.referee.game.is_adapter:
            return None
        return fingerprint((self.table.game, view, moves), self.referee.memory)


def _already_asked(
    tactic: Tactic, left: list[Any], branched: list[tuple[Tactic, list[Any], list[Any]]]
) -> list[Any] | None:
    """One function's answer serves each variant that differs only in branches that it didn't reach."""
    for other, asked, found in branched:
        is_alike = other.function is tactic.function and other.params == tactic.params
        is_alike = is_alike and other.name == tactic.name and asked is left
        if is_alike and not (other.off ^ tactic.off) & other.reached:
            return found
    return None
