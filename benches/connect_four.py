"""Connect four, with tactics that look one move ahead."""

from __future__ import annotations

COLUMNS, ROWS = 7, 6


class Four:
    def __init__(self, seed: int) -> None:
        self.columns: list[list[int]] = [[] for _ in range(COLUMNS)]
        self.turn = 0
        self.winner: int | None = None

    def moves(self) -> list[int]:
        if self.winner is not None:
            return []
        return [move for move in range(COLUMNS) if len(self.columns[move]) < ROWS]

    def line(self, move: int, seat: int, above: int = 0) -> int:
        """The longest line that a counter would make in that column, or so many rows higher."""
        longest = 0
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            length = 1
            for sign in (1, -1):
                x, y = move + sign * across, len(self.columns[move]) + above + sign * up
                while 0 <= x < COLUMNS and 0 <= y < len(self.columns[x]):
                    if self.columns[x][y] != seat:
                        break
                    length, x, y = length + 1, x + sign * across, y + sign * up
            longest = max(longest, length)
        return longest

    def play(self, move: int) -> None:
        if self.line(move, self.turn) >= 4:
            self.winner = self.turn
        self.columns[move].append(self.turn)
        self.turn = 1 - self.turn

    def scores(self) -> list[int]:
        return [int(self.winner == seat) for seat in range(2)]


def win(game: Four, moves: list[int]) -> list[int]:
    return [move for move in moves if game.line(move, game.turn) >= 4]


def block(game: Four, moves: list[int]) -> list[int]:
    return [move for move in moves if game.line(move, 1 - game.turn) >= 4]


def safe(game: Four, moves: list[int]) -> list[int]:
    return [move for move in moves if game.line(move, 1 - game.turn, above=1) < 4]


def three(game: Four, moves: list[int]) -> list[int]:
    return [move for move in moves if game.line(move, game.turn) == 3]


def centre(game: Four, moves: list[int]) -> list[int]:
    return [move for move in moves if 2 <= move <= 4]
