"""Pig: roll a die as often as you dare. A 1 loses the turn's points, and holding banks them."""

import random


class Pig:
    def __init__(self, seed: int, target: int = 50) -> None:
        self.dice = random.Random(seed)
        self.target = target
        self.banked, self.at_stake, self.turn = [0, 0], 0, 0

    def moves(self) -> list[str]:
        return [] if max(self.banked) >= self.target else ["roll", "hold"]

    def play(self, move: str) -> None:
        if move == "hold":
            self.banked[self.turn] += self.at_stake
        elif (roll := self.dice.randint(1, 6)) > 1:
            self.at_stake += roll
            return
        self.at_stake, self.turn = 0, 1 - self.turn

    def scores(self) -> list[int]:
        return self.banked

    def __str__(self) -> str:
        return f"banked {self.banked}, seat {self.turn} has {self.at_stake} at stake"


def finish(game: Pig, moves: list[str]) -> list[str]:
    """Holds when that wins the game."""
    return ["hold"] if game.banked[game.turn] + game.at_stake >= game.target else moves


def twenty(game: Pig, moves: list[str]) -> list[str]:
    """Rolls until 20 points are at stake, and then holds."""
    return ["hold"] if game.at_stake >= 20 else ["roll"]
