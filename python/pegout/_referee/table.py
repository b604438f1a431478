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
# `describe` isn't told how many seats there are, so it lays this many.
MOST_SEATS = 256
PLAYER, OPPONENT = 0, 1
LONGEST_TRACE = 8_000
# All that a tactic may raise, and be blamed for.
FAULTS = (Exception, SystemExit, Overrun)


class Seat:
    __slots__ = ("decided", "narrowed", "number", "settle", "side", "stream", "tactics", "turns")

    def __init__(self, number: int, side: int, seed: int, tactics: list[Tactic]) -> None:
        self.number, self.side, self.tactics = number, side, tactics
        self.stream = draw(seed << 32, number)
        self.turns = self.narrowed = self.decided = 0
        # If set, it stands in for luck. It is given the view, all the moves, and those that are left.
        self.settle: Callable[[Seat, Any, list[Any], list[Any]], Any] | None = None

    def pick(self, moves: list[Any]) -> Any:
        """A seat's nth choice has the same luck in every variant, whatever has happened before."""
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
        # If set, it is shown each turn's view, moves and chosen move, and gives the move to make.
        self.watch: Callable[[Seat, Any, list[Any], Any], Any] | None = None
        self.clock.spent = {}
        referee.luck.begin(self.seed)
        self.game = referee.game.start(self.seed, referee.rules)
        # In a library's game, each tactic takes its own view.
        self.has_view = not referee.game.is_adapter and callable(getattr(self.game, "view", None))

    def play(self) -> None:
        """Plays to the end. Every move goes through here, so it is written for speed."""
        game, seats, clock, watch = self.game, self.seats, self.clock, self.watch
        opening, has_view, view = self.referee.random_moves, self.has_view, self.game
        for made in range(self.made, MOST_MOVES):
            left = moves = game.moves()
            if type(moves) is not list:
                left = moves = self._listed(moves)
            count = len(moves)
            if count == 1 and not watch:
                game.play(moves[0])
                continue
            self.made = made
            if not count:
                return
            try:
                seat = seats[game.turn]
            except (AttributeError, KeyError, TypeError):
                break
            if made < opening or count == 1:
                move = moves[draw(draw(self.seed, -3), made) * count >> 64]
            else:
                turn = seat.turns = seat.turns + 1
                # `view` might change the game, so it is called alike for every variant.
                if has_view and (seat.tactics or seat.side == PLAYER):
                    view = game.view(seat.number)
                is_decided = False
                try:
                    for tactic in seat.tactics:
                        clock.asking = (tactic, seat, turn)
                        ask = tactic.ask
                        answer = ask(view, [*left])
                        if answer is None:
                            continue
                        for move in left:
                            if move is answer:
                                break
                        else:
                            if type(answer) is list and not answer:
                                continue
                            left = kept(answer, left)
                            if len(left) > 1:
                                continue
                            move = left[0]
                        is_decided = True
                        break
                    clock.asking = None
                except FAULTS as error:
                    left, is_decided = moves, False
                    self.blame(error)
                if is_decided:
                    seat.decided += 1
                elif seat.settle:
                    move = seat.settle(seat, view, moves, left)
                    game = view = self.game
                else:
                    seat.narrowed += len(left) < count
                    move = seat.pick(left)
            game.play(watch(seat, view, moves, move) if watch else move)
        else:
            raise Mistake(
                f"{self.referee.game.name} never ends: with the seed {self.seed} it was still going "
                f"after {MOST_MOVES:,} moves. `moves()` must give none once the game is over"
            )
        raise self._no_seat()

    def is_asked(self, seat: Seat, moves: list[Any]) -> bool:
        """Whether this turn is a choice of the player's."""
        return seat.side == PLAYER and len(moves) > 1 and self.made >= self.referee.random_moves

    def blame(self, error: BaseException) -> None:
        """Forfeits the game for the tactic that is being asked. Luck plays on for its side."""
        asking, self.clock.asking = self.clock.asking, None
        if asking is None or isinstance(error, Mistake):
            raise error
        tactic, seat, _ = asking
        for other in self.seats.values():
            if other.side == seat.side:
                other.tactics, other.settle = [], None
        if self.fault:
            return
        spent, self.clock.spent = self.clock.spent, None
        if isinstance(error, StrayMove):
            self.fault = {"kind": "illegal-move", "why": f"`{tactic.name}` {error}"}
        elif isinstance(error, Overrun):
            why = f"`{tactic.name}` was running when its player's {self.clock.limit:g} s ran out"
            self.fault = {"kind": "timeout", "why": why}
        else:
            why = f"`{tactic.name}` raised {type(error).__name__}"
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
        seats = "counting from 0" if last == MOST_SEATS - 1 else f"from 0 to {last}"
        return Mistake(
            f"{name}'s `turn` must be a seat, {seats}, but was {brief(turn)} after "
            f"{self.made} moves. If the game has more seats, say so with `seats`"
        )
