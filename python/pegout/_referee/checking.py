"""Tries a game and its tactics, to say what is wrong before any figure rests on it."""

from __future__ import annotations

import math
import time
from typing import TYPE_CHECKING, Any

from .errors import Mistake, Overrun
from .players import Tactic
from .table import Seat, Table
from .watching import index_of, steady

if TYPE_CHECKING:
    from .referee import Referee

# No new game is started, and no tactic asked, after this many seconds of one trial.
SECONDS, STRICT_SECONDS = 0.2, 1.0
# A game has only a share of `timeout_ms` here, so that one that hangs is soon found.
LEAST_SECONDS, SHARE_OF_LIMIT = 5.0, 0.1
# Only the first turns are drawn, since a game that never ends may have ever more to draw.
MOST_DRAWN = 1_000
# So many games must repeat before anything rests on their doing so.
REPEATS = 8


class Record:
    """What could be seen of one game, turn by turn, and the choices that the player's tactics made."""

    def __init__(self, table: Table, seconds: float = math.inf, like: Record | None = None) -> None:
        """With `like`, it makes that game's moves, and its tactics are asked but not heeded."""
        self.table, table.watch, self.like = table, self._watch, like
        self.due = time.monotonic() + seconds
        self.seen: list[object] = []
        self.choices: list[int] = []
        self.is_choosing = True
        self.error: BaseException | None = None
        try:
            table.play()
            self.seen.append((steady(table.position()), table.result()["scores"]))
        except (Exception, SystemExit) as error:  # noqa: BLE001 - It may be a tactic's doing.
            self.error = error
            self.seen.append(type(error))

    def _watch(self, seat: Seat, view: Any, moves: list[Any], move: Any) -> Any:
        if len(self.seen) < MOST_DRAWN:
            self.seen.append((seat.number, steady(self.table.position() + repr(moves))))
        if self.is_choosing and self.table.is_asked(seat, moves):
            if self.like and len(self.choices) < len(self.like.choices):
                move = moves[self.like.choices[len(self.choices)] % len(moves)]
            self.choices.append(index_of(move, moves))
            is_copied = self.like and len(self.choices) >= len(self.like.choices)
            if is_copied or time.monotonic() > self.due:
                self.is_choosing = False
                for own in self.table.own:
                    own.tactics = []
        return move


def repeats(referee: Referee) -> bool:
    opponent, referee.opponent = referee.opponent, []
    try:
        twice = [
            [Record(referee.table(seed, 0, [])).seen for seed in range(REPEATS)] for _ in range(2)
        ]
        return twice[0] == twice[1]
    finally:
        referee.opponent = opponent


def check(referee: Referee, request: dict[str, Any]) -> None:
    clock, is_strict = referee.clock, request.get("strict", False)
    limit = clock.limit
    clock.limit = min(limit, max(LEAST_SECONDS, limit * SHARE_OF_LIMIT))
    try:
        Trial(referee, request["games"], is_strict).run()
    except Overrun:
        # A game that may be only slow is left for the run, which gives it all of `timeout_ms`.
        if is_strict or clock.limit == limit:
            raise
    finally:
        clock.limit = limit


class Trial:
    def __init__(self, referee: Referee, games: list[list[int]], is_strict: bool) -> None:
        self.referee, self.games, self.is_strict = referee, games, is_strict
        self.seconds = STRICT_SECONDS if is_strict else SECONDS

    def run(self) -> None:
        referee = self.referee
        opponent, referee.opponent, referee.setup = referee.opponent, [], ""
        # Each side plays against luck, so that any change to the game is its own doing.
        for tactics in [[], *filter(None, [*referee.players, opponent])]:
            self.due = time.monotonic() + self.seconds
            for seed, team in self.games:
                if tactics:
                    self._try_tactics(seed, team, tactics)
                else:
                    self._try_game(seed, team)
                if time.monotonic() > self.due:
                    break

    def _try_game(self, seed: int, team: int) -> None:
        first, name = Record(self.referee.table(seed, team, [])), self.referee.game.name
        if first.error:
            raise first.error
        # This second game alone is left whatever the first changed.
        if not self.is_strict or first.seen == Record(Table(self.referee, seed, team, [])).seen:
            return
        if self.referee.memory.has_changed() and repeats(self.referee):
            raise Mistake(
                f"{name} doesn't repeat from a seed, because it keeps something from one game to "
                "the next, in a global or on its class. Set that up in `__init__`"
            )
        raise Mistake(
            f"{name} doesn't repeat from a seed: two games with the seed {seed} and the same moves "
            "differed. Take all its luck from the seed, as with `self.dice = random.Random(seed)`"
        )

    def _try_tactics(self, seed: int, team: int, tactics: list[Tactic]) -> None:
        played = Record(self.referee.table(seed, team, tactics), self.seconds)

        def goes_alike(asked: list[Tactic]) -> bool:
            return Record(self.referee.table(seed, team, asked), like=played).seen == played.seen

        if not goes_alike([]):
            # It is the last tactic that the game needs, to go as it did.
            culprit = next(
                (it for at, it in enumerate(tactics) if goes_alike(tactics[: at + 1])), None
            )
            if culprit and repeats(self.referee):
                raise Mistake(
                    f"the tactic `{culprit.name}` changes the game, which it may only look at. To "
                    "try a move, play it on `copy.deepcopy(view)`; for luck, use `random` and not "
                    "the game's own generator"
                )
        if played.error:
            raise played.error
        fault = played.table.fault
        # A tactic has less time here than in a run, so running out of it proves nothing.
        if self.is_strict and fault and fault["kind"] != "timeout":
            said = f"the tactic {fault['why']}, which would forfeit the game"
            raise Mistake(f"{said}\n{fault.get('trace', '')}")
        if self.is_strict and not fault:
            again = Record(self.referee.table(seed, team, tactics), self.seconds)
            if any(one != other for one, other in zip(played.choices, again.choices)):
                names = ", ".join(f"`{it.name}`" for it in tactics)
                raise Mistake(
                    f"the player that asks {names} doesn't repeat from a seed: it chose otherwise "
                    "in the same game. For luck, use the functions of `random` or `numpy.random`"
                )
