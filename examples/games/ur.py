"""The Royal Game of Ur, a race with dice from about 2500 BC, and some tactics for it.

Each player's pieces go along 14 squares, of which 5 to 12 are the same for both. A piece that
hasn't started is on square 0, and one that is home is on 15.
"""

from __future__ import annotations

import random

HOME = 15
ROSETTES = (4, 8, 14)
SHARED = range(5, 13)
# Four two-sided dice can fall in sixteen ways.
ROLLS = (0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4)


class Ur:
    """A move is the square from which a piece goes."""

    def __init__(self, seed: int, pieces: int = 7) -> None:
        self.dice = random.Random(seed)
        self.pieces = pieces
        # How many of each player's pieces are on each square.
        self.squares = [[pieces] + [0] * HOME for _ in range(2)]
        self.captures = [0, 0]
        self.turn = 0
        self.throw()

    def throw(self) -> None:
        """Throws the dice. Whoever can't move misses a turn."""
        while True:
            self.roll = roll = self.dice.choice(ROLLS)
            mine, theirs = self.squares[self.turn], self.squares[1 - self.turn]
            self.legal = [
                square
                for square in range(HOME + 1 - roll)
                if mine[square]
                and (square + roll == HOME or not mine[square + roll])
                and not (square + roll == 8 and theirs[8])
            ]
            if roll and self.legal:
                return
            self.turn = 1 - self.turn

    def moves(self) -> list[int]:
        return self.legal

    def takes(self, move: int) -> bool:
        return move + self.roll in SHARED and self.squares[1 - self.turn][move + self.roll] > 0

    def play(self, move: int) -> None:
        mine, theirs = self.squares[self.turn], self.squares[1 - self.turn]
        target = move + self.roll
        if self.takes(move):
            theirs[target] -= 1
            theirs[0] += 1
            self.captures[self.turn] += 1
        mine[move] -= 1
        mine[target] += 1
        if mine[HOME] == self.pieces:
            self.legal = []
            return
        if target not in ROSETTES:
            self.turn = 1 - self.turn
        self.throw()

    def scores(self) -> list[int]:
        return [squares[HOME] for squares in self.squares]

    def measures(self) -> dict[str, list[int]]:
        return {"captures": self.captures}

    def __str__(self) -> str:
        rows = [
            f"{name} {own[0]} waiting  "
            + " ".join(name if own[it] else "*" if it in ROSETTES else "." for it in range(1, HOME))
            + f"  {own[HOME]} home"
            for name, own in zip("XO", self.squares)
        ]
        return "\n".join([*rows, f"{'XO'[self.turn]} has thrown {self.roll}"])


def capture(game: Ur, moves: list[int]) -> list[int]:
    """Sends one of the other player's pieces back to the start."""
    return [move for move in moves if game.takes(move)]


def rosette(game: Ur, moves: list[int]) -> list[int]:
    """Lands on a rosette, which gives another throw."""
    return [move for move in moves if move + game.roll in ROSETTES]


def home(game: Ur, moves: list[int]) -> list[int]:
    """Brings a piece home."""
    return [move for move in moves if move + game.roll == HOME]


def furthest(game: Ur, moves: list[int]) -> int:
    """Moves the piece that has come furthest."""
    return max(moves)


def nearest(game: Ur, moves: list[int]) -> int:
    """Moves the piece that is nearest to the start."""
    return min(moves)
