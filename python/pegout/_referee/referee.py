"""Referees a game that is played move by move."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from .clock import Clock
from .games import GameClass, measures
from .loading import Files
from .luck import Luck
from .memory import Memory
from .players import Players, Tactic
from .table import MOST_SEATS, Table

if TYPE_CHECKING:
    from .sharing import Family

SECONDS_A_BATCH = 0.25


class Referee:
    def __init__(self, spec: dict[str, Any], clock: Clock, shares: bool) -> None:
        self.spec, self.clock, self.shares = spec, clock, shares
        self.luck, self.files = Luck(clock), Files()
        self.is_loaded = False
        # The last request's variants and rules, and what was learned of how they can share.
        self.setup = ""
        self.family: Family | None = None

    def answer(self, request: dict[str, Any]) -> Iterator[Any]:
        self._prepare(request)
        self.clock.start()
        if request["ask"] == "describe":
            yield self._describe()
        elif request["ask"] == "play":
            yield from self._play(request)
        elif request["ask"] == "check":
            from .checking import check

            check(self, request)
            yield None
        else:
            from . import watching

            yield from getattr(watching, request["ask"])(self, request)

    def _prepare(self, request: dict[str, Any]) -> None:
        """Most requests are short, and differ from the last only in their games."""
        setup = [request.get(key) for key in ("players", "opponent", "rules", "teams")]
        self.random_moves: int = request.get("random_moves", 0)
        if repr(setup) == self.setup:
            return
        self.setup, self.family = "", None
        self._load([*request.get("players", ()), request.get("opponent")])
        self.rules: dict[str, Any] = request.get("rules") or {}
        self.teams: list[list[int]] = request.get("teams") or []
        self.setup = repr(setup)

    def _load(self, variants: list[dict[str, Any] | None]) -> None:
        for variant in filter(None, variants):
            if self.files.add_switches(variant):
                self.is_loaded = False
        if not self.is_loaded:
            self.luck.begin(0)
            self.game = GameClass(self.spec, self.files)
            self.known_players = Players(self.files, self.game.is_adapter)
            self.memory = Memory(self.files)
            self.is_loaded = True
        self.memory.restore(0)
        self.memory.restore_tables()
        *self.players, self.opponent = [self._tactics(variant) for variant in variants]
        self.memory.watch_code(self.game.make, self.known_players.known.values())

    def _tactics(self, variant: dict[str, Any] | None) -> list[Tactic]:
        # A file may draw luck as it loads, and must get the same whichever is loaded first.
        self.luck.begin(0)
        return self.known_players.tactics(variant)

    def table(self, seed: int, team: int, tactics: list[Tactic]) -> Table:
        """A new game, which finds the user's variables as they were when their files were loaded."""
        self.memory.restore(seed)
        return Table(self, seed, team, tactics)

    def _describe(self) -> dict[str, Any]:
        table = self.table(0, 0, [])
        seating = self.game.seating(table.game)
        names = ["moves"]
        if callable(getattr(table.game, "measures", None)):
            self.teams = [list(range(seating["seats"] or MOST_SEATS))]
            table = self.table(0, 0, [])
            table.has_view = False
            table.play()
            given = table.game.measures()
            # Their numbers are checked later, once the seats are known.
            blank = dict.fromkeys(given, ()) if isinstance(given, dict) else given
            names += measures(blank, 0, f"{self.game.name}'s `measures()`").keys()
        return {"name": self.game.name, **seating, "measures": list(dict.fromkeys(names))}

    def _play(self, request: dict[str, Any]) -> Iterator[Any]:
        play: Callable[[int, int], list[Any]] = self.play_apart
        if request.get("digest"):
            from .watching import digested

            play = lambda seed, team: [digested(self.table(seed, team, it)) for it in self.players]
        elif self.shares and len(self.players) > 1:
            from . import sharing

            self.family = self.family or sharing.Family(self)
            play = self.family.play
        games, done = request["games"], 0
        while done < len(games):
            batch: list[list[Any]] = []
            due = time.monotonic() + SECONDS_A_BATCH
            while done + len(batch) < len(games) and (not batch or time.monotonic() < due):
                batch.append(play(*games[done + len(batch)]))
            # If a large table was written to, then it is now watched closely, and we play again.
            if not self.memory.restore_tables():
                done += len(batch)
                for items in batch:
                    yield from items

    def play_apart(self, seed: int, team: int) -> list[Any]:
        items = []
        for tactics in self.players:
            table = self.table(seed, team, tactics)
            table.play()
            items.append(table.result())
        return items
