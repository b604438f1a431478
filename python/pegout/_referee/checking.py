"""Tries a game and its tactics, to say what is wrong before any figure rests on it."""

from __future__ import annotations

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
# A game that outlasts the first of these seems endless if it has also made this many moves.
MOST_SECONDS, MANY_MOVES = 5.0, 2_000
# Only the first turns are drawn, since a game that never ends may have ever more to draw.
MOST_DRAWN = 1_000


class Record:
    """What could be seen of one game, turn by turn."""

    def __init__(self, table: Table) -> None:
        self.table, table.watch = table, self._watch
        self.seen: list[object] = []
        self.choices: list[int] = []

    def play(self) -> Record:
        self.table.play()
        self.seen.append((steady(self.table.position()), self.table.result()["scores"]))
        return self

    def _watch(self, seat: Seat, moves: list[Any], move: Any) -> None:
        if len(self.seen) < MOST_DRAWN:
            self.seen.append((seat.number, steady(self.table.position() + repr(moves))))


def check(referee: Referee, request: dict[str, Any]) -> None:
    clock, is_strict = referee.clock, request.get("strict", False)
    limit, clock.limit = clock.limit, min(clock.limit, MOST_SECONDS)
    trial = Trial(referee, request["games"], is_strict)
    try:
        trial.run()
    except Overrun:
        # A game that is only slow is left for the run, which gives it all of `timeout_ms`.
        if limit <= MOST_SECONDS or is_strict and not 0 < trial.table.made < MANY_MOVES:
            raise
    finally:
        clock.limit = limit


class Trial:
    def __init__(self, referee: Referee, games: list[list[int]], is_strict: bool) -> None:
        self.referee, self.games, self.is_strict = referee, games, is_strict
        self.seconds = STRICT_SECONDS if is_strict else SECONDS

    def run(self) -> None:
        referee = self.referee
        opponent, referee.opponent = referee.opponent, []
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

    def _record(self, seed: int, team: int, tactics: list[Tactic]) -> Record:
        self.table = self.referee.table(seed, team, tactics)
        return Record(self.table)

    def _try_game(self, seed: int, team: int) -> None:
        first = self._record(seed, team, []).play()
        if not self.is_strict:
            return
        if first.seen != self._record(seed, team, []).play().seen:
            raise Mistake(
                f"{self.referee.game.name} doesn't repeat from a seed: two games with the seed "
                f"{seed} and the same moves differed. Take all its luck from the seed, as with "
                "`self.dice = random.Random(seed)`"
            )
        # This game alone is left what the last one changed.
        if first.seen != Record(Table(self.referee, seed, team, [])).play().seen:
            raise Mistake(
                f"{self.referee.game.name} doesn't repeat from a seed, because it keeps something "
                "from one game to the next, in a global or on its class. Set it up in `__init__`"
            )

    def _try_tactics(self, seed: int, team: int, tactics: list[Tactic]) -> None:
        played = self._play(seed, team, tactics)
        if played.table.fault:
            return
        if not self._is_as_played(played, []):
            plain = [self._record(seed, team, []).play().seen for _ in range(2)]
            if plain[0] == plain[1]:
                raise Mistake(
                    f"the tactic `{self._culprit(played, tactics).name}` changes the game, which "
                    "it may only look at. To try a move, play it on `copy.deepcopy(view)`; for "
                    "luck, use `random` and not the game's own generator"
                )
        elif self.is_strict:
            again = self._play(seed, team, tactics)
            if any(one != other for one, other in zip(played.choices, again.choices)):
                names = ", ".join(f"`{it.name}`" for it in tactics)
                raise Mistake(
                    f"the player that asks {names} doesn't repeat from a seed: it chose otherwise "
                    "in the same game. For luck, use the functions of `random` or `numpy.random`"
                )

    def _play(self, seed: int, team: int, tactics: list[Tactic]) -> Record:
        """Its `choices` are those that the tactics made, before luck took over to save time."""
        record = self._record(seed, team, tactics)
        due = time.monotonic() + self.seconds

        def choose(seat: Seat, moves: list[Any]) -> Any:
            if record.choices and time.monotonic() > due:
                seat.tactics = []
                return seat.pick(record.table.narrow(seat, moves))
            move = seat.pick(record.table.narrow(seat, moves))
            record.choices.append(index_of(move, moves))
            return move

        for seat in record.table.own:
            seat.choose = choose
        return record.play()

    def _is_as_played(self, played: Record, asked: list[Tactic]) -> bool:
        """Makes the same moves again. Some tactics are asked on the way, but not heeded."""
        record = self._record(played.table.seed, played.table.team, asked)
        choices = played.choices[::-1]

        def choose(seat: Seat, moves: list[Any]) -> Any:
            seat.tactics = seat.tactics if choices else []
            record.table.narrow(seat, moves)
            return moves[choices.pop() % len(moves)] if choices else seat.pick(moves)

        for seat in record.table.own:
            seat.choose = choose
        return record.play().seen == played.seen

    def _culprit(self, played: Record, tactics: list[Tactic]) -> Tactic:
        """The last tactic that is needed for the game to go as it did."""
        counts = range(1, len(tactics))
        count = next((it for it in counts if self._is_as_played(played, tactics[:it])), 0)
        return tactics[count - 1]
