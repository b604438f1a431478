"""One game in play, move by move."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .errors import Mistake, Overrun, StrayMove, trace
from .games import brief, measures, numbers
from .luck import draw
from .moves import kept
from .players import Tactic

if TYPE_CHECKING:
    from .referee import Referee

MOST_MOVES = 100_000
PLAYER, OPPONENT = 0, 1
LONGEST_TRACE = 8_000
# All that a tactic may raise, and be blamed for.
FAULTS = (Exception, SystemExit, Overrun)


class Seat:
    __slots__ = ("choose", "decided", "narrowed", "number", "side", "stream", "tactics", "turns")

    def __init__(self, number: int, side: int, seed: int, tactics: list[Tactic]) -> None:
        self.number, self.side, self.tactics = number, side, tactics
        self.stream = draw(seed << 32, number)
        self.turns = self.narrowed = self.decided = 0
        # If set, it makes the seat's choices in place of `Table.narrow`.
        self.choose: Callable[[Seat, list[Any]], Any] | None = None

    def pick(self, moves: list[Any]) -> Any:
        """A seat's nth choice has the same luck in every variant, whatever has happened before."""
        if len(moves) == 1:
            return moves[0]
        return moves[draw(self.stream, self.turns) * len(moves) >> 64]


class Table:
    def __init__(self, referee: Referee, seed: int, team: int, tactics: list[Tactic]) -> None:
        self.referee, self.clock, self.seed, self.team = referee, referee.clock, seed, team
        self.seats = {
            seat: Seat(seat, PLAYER, seed, tactics)
            if index == team
            else Seat(seat, OPPONENT, seed, referee.opponent)
            for index, seats in enumerate(referee.teams)
            for seat in seats
        }
        self.own = [seat for seat in self.seats.values() if seat.side == PLAYER]
        self.made = 0
        self.fault: dict[str, Any] | None = None
        # If set, it is shown every turn, with the move that is about to be made.
        self.watch: Callable[[Seat, list[Any], Any], None] | None = None
        self.start()

    def start(self) -> None:
        referee = self.referee
        self.clock.spent = {}
        referee.luck.begin(self.seed)
        self.game = referee.game.start(self.seed, referee.rules)
        self.has_view = callable(getattr(self.game, "view", None))
        # A library's view is a copy to play on, so each tactic must have its own.
        self.is_view_renewed = referee.game.is_adapter

    def play(self) -> None:
        """Plays to the end. Every move goes through here, so it is written for speed."""
        game, seats, watch, narrow = self.game, self.seats, self.watch, self.narrow
        opening = self.referee.random_moves
        for made in range(self.made, MOST_MOVES):
            moves = game.moves()
            if type(moves) is not list:
                moves = self._listed(moves)
            if len(moves) == 1 and watch is None:
                game.play(moves[0])
                continue
            self.made = made
            if not moves:
                return
            try:
                seat = seats[game.turn]
            except (AttributeError, KeyError, TypeError):
                seat = None
            if seat is None:
                raise self._no_seat()
            if made < opening or len(moves) == 1:
                move = moves[draw(draw(self.seed, -3), made) * len(moves) >> 64]
            else:
                seat.turns += 1
                if seat.choose is not None:
                    move = seat.choose(seat, moves)
                else:
                    left = narrow(seat, moves)
                    move = left[0] if len(left) == 1 else seat.pick(left)
            if watch is not None:
                watch(seat, moves, move)
            game.play(move)
        raise Mistake(
            f"{self.referee.game.name} never ends: with the seed {self.seed} it was still going "
            f"after {MOST_MOVES:,} moves. `moves()` must give none once the game is over"
        )

    def view(self, seat: Seat) -> Any:
        return self.game.view(seat.number) if self.has_view else self.game

    def narrow(self, seat: Seat, moves: list[Any]) -> list[Any]:
        """Asks a seat's tactics in turn, while there is a choice."""
        # `view` might change the game, so it is called alike for every variant of the player.
        wants_view = self.has_view and (seat.tactics or seat.side == PLAYER)
        is_renewed = self.is_view_renewed
        view = self.game.view(seat.number) if wants_view and not is_renewed else self.game
        left, clock = moves, self.clock
        try:
            for tactic in seat.tactics:
                clock.asking = (tactic, seat, seat.turns)
                answer = tactic.ask(self.view(seat) if is_renewed else view, [*left])
                if answer is not None:
                    left = kept(answer, left)
                    if len(left) == 1:
                        clock.asking = None
                        seat.decided += 1
                        return left
            clock.asking = None
        except FAULTS as error:
            if clock.asking is None:
                raise
            # Time is no longer the tactic's, whose clock may have run out.
            clock.asking = None
            self._blame(seat, tactic, error)
            return moves
        if len(left) < len(moves):
            seat.narrowed += 1
        return left

    def _blame(self, seat: Seat, tactic: Tactic, error: BaseException) -> None:
        for other in self.seats.values():
            if other.side == seat.side:
                other.tactics = []
        if self.fault:
            return
        spent, self.clock.spent = self.clock.spent, None
        if isinstance(error, StrayMove):
            self.fault = {"kind": "illegal-move", "why": f"`{tactic.name}` {error}"}
        elif isinstance(error, Overrun):
            why = f"`{tactic.name}` was running when its player's {self.clock.limit:g} s ran out"
            self.fault = {"kind": "timeout", "why": why}
        else:
            why = f"`{tactic.name}` raised {brief(error)}"
            self.fault = {"kind": "crash", "why": why}
        if not isinstance(error, StrayMove):
            self.fault["trace"] = trace(error)[-LONGEST_TRACE:]
        self.fault["seat"] = seat.number
        self.clock.spent = spent

    def result(self) -> dict[str, Any]:
        game, name, count = self.game, self.referee.game.name, len(self.seats)
        scores = numbers(game.scores(), count, f"{name}'s `scores()`")
        measured: dict[str, Any] = {"moves": [self.made] * count}
        if callable(getattr(game, "measures", None)):
            measured.update(measures(game.measures(), count, f"{name}'s `measures()`"))
        self.clock.spent = None
        counts = [[0, 0, 0], [0, 0, 0]]
        for seat in self.seats.values():
            side = counts[seat.side]
            side[0] += seat.turns
            side[1] += seat.narrowed + seat.decided
            side[2] += seat.decided
        item = {"scores": scores, "measures": measured, "counts": counts}
        return {**item, "fault": self.fault} if self.fault else item

    def position(self) -> str:
        """Empty for a game that can't draw itself, since its address differs in every process."""
        kind: Any = type(self.game)
        is_drawn = kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__
        return str(self.game) if is_drawn else ""

    def _listed(self, moves: Any) -> list[Any]:
        if not hasattr(moves, "__iter__") and not hasattr(moves, "__getitem__"):
            raise Mistake(
                f"{self.referee.game.name}'s `moves()` must give a list, which is empty once the "
                f"game is over, but gave {brief(moves)}"
            )
        return list(moves)

    def _no_seat(self) -> Mistake:
        name = self.referee.game.name
        if "turn" not in dir(self.game):
            return Mistake(f"{name} needs an attribute `turn`, which is the seat to move")
        turn, last = self.game.turn, len(self.seats) - 1
        if callable(turn):
            return Mistake(f"{name}'s `turn` is a method; write `@property` on the line above it")
        return Mistake(
            f"{name}'s `turn` must be a seat, from 0 to {last}, but was {brief(turn)} after "
            f"{self.made} moves. If the game has more seats, say so with `seats`"
        )
