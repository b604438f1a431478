"""Variants that share a game must get just what they would have got apart."""

import textwrap

import pytest
from refereeing import UR, ask, request, subsets, talk, variant, write

# A race in which each move is worth its number, and a roll of the dice. Its parts can be replaced.
RACE = """
import collections, copy, dataclasses, enum, functools, itertools, random, types, weakref

class Race:
    def __init__(self, seed):
        self.seed, self.dice = seed, random.Random(seed)
        self.turn, self.made, self.totals = 0, 0, [0, 0]
        self.setup()
    def setup(self): pass
    def roll(self): return self.dice.randrange(6)
    def worth(self, move): return move
    def choices(self): return [1, 2, 3, 4 + self.totals[0] % 3]
    def moves(self): return self.choices() if self.made < 12 else []
    def play(self, move):
        print("move")
        self.totals[self.turn] += self.worth(move) * self.roll()
        self.turn, self.made = 1 - self.turn, self.made + 1
    def scores(self): return self.totals

class Game(Race): pass

def late(view, moves): return moves[1:] if view.made >= 6 else None
def odd(view, moves): return moves[::2] if view.totals[1] % 2 else []
def awkward(view, moves): return moves[:2] if view.made == 8 else None
def last(view, moves): return moves[-1]
"""

GAMES = {
    "plain": "",
    "global random": """
        class Game(Race):
            def roll(self): return random.randrange(6) + int(random.gauss(0, 2))
    """,
    "seeds and keeps the global random": """
        class Game(Race):
            def setup(self):
                random.seed(self.seed)
                self.roll = random.random
    """,
    "numpy's luck": """
        import numpy
        from numpy.random import randint
        class Game(Race):
            def setup(self): self.own, self.seen = numpy.random.default_rng(self.seed), numpy.zeros(3)
            def roll(self):
                self.seen[randint(3)] += self.own.random()
                return self.seen.max()
    """,
    "a view of an array": """
        import numpy
        class Game(Race):
            def setup(self):
                self.board = numpy.zeros((2, 2))
                self.row = self.board[0]
            def worth(self, move):
                self.row += move
                return self.board.sum()
    """,
    "a closure": """
        class Game(Race):
            def setup(self):
                dice = random.Random(self.seed)
                self.roll = lambda: dice.randrange(6)
    """,
    "a bound method": """
        class Game(Race):
            def setup(self): self.roll = self.dice.random
    """,
    "a generator": """
        class Game(Race):
            def setup(self): self.rolls = (it % 5 for it in itertools.count(self.seed))
            def roll(self): return next(self.rolls)
    """,
    "a set's order": """
        class Game(Race):
            def setup(self):
                self.free = set(range(200))
                for it in range(200):
                    if it % 13: self.free.remove(it)
            def choices(self): return self.free
            def worth(self, move):
                self.free.remove(move)
                return move
    """,
    "constants told by identity": """
        EMPTY, PATH = object(), [1]
        class Card:
            def __init__(self, rank): self.rank = rank
        CARDS = [Card(rank) for rank in range(4)]
        class Game(Race):
            def setup(self): self.hand, self.square, self.path = list(CARDS), EMPTY, PATH
            def choices(self): return self.hand
            def worth(self, move): return CARDS.index(move) + (self.square is EMPTY) + (self.path is PATH)
    """,
    "moves that are its pieces": """
        class Piece:
            __slots__ = ("at", "game")
        Step = collections.namedtuple("Step", "piece size")
        class Game(Race):
            def setup(self):
                self.pieces = collections.deque([Piece(), Piece()])
                for it in self.pieces: it.at, it.game = 0, self
            def choices(self): return (Step(it, size) for it in self.pieces for size in (1, 2))
            def worth(self, move):
                move.piece.at += move.size + move.piece.game.made
                return self.pieces[0].at
    """,
    "a move that is one of its methods": """
        class Game(Race):
            def lead(self): return self.made
            def choices(self): return [1, 2, 3, self.lead]
            def worth(self, move):
                self.made += 1
                worth = move() if callable(move) else move
                self.made -= 1
                return worth
    """,
    "a table by address": """
        class Game(Race):
            def setup(self): self.bonus = {id(self.totals): 3}
            def worth(self, move): return move + self.bonus.get(id(self.totals), 0)
    """,
    "pickles only a part": """
        class Game(Race):
            def __getstate__(self): return {**vars(self), "dice": random.Random(0)}
    """,
    "state on its class": """
        class Game(Race):
            played = []
            def worth(self, move):
                self.played.append(move)
                return sum(self.played)
    """,
    "state that is cleared at the end": """
        PILE = []
        class Game(Race):
            def worth(self, move):
                PILE.append(move)
                worth = sum(PILE)
                if self.made == 11: PILE.clear()
                return worth
    """,
    "a global generator": """
        DICE = random.Random()
        class Game(Race):
            def setup(self): DICE.seed(self.seed)
            def roll(self): return DICE.randrange(6)
    """,
    "a view that draws luck": """
        class Game(Race):
            def view(self, seat):
                return types.SimpleNamespace(made=self.made, totals=[self.roll(), self.roll()])
    """,
}

# Most of these do their harm only in a few games, so that no trial beforehand would find it.
TACTICS = {
    "a global": """
        count = 0
        def awkward(view, moves):
            global count
            count += view.seed % 7 == 5
            return moves[count % len(moves)]
    """,
    "a note for another tactic, which is wiped": """
        notes = {}
        def late(view, moves):
            if view.seed % 7 == 5: notes["late"] = True
        def awkward(view, moves): return moves[:2] if notes.pop("late", False) else None
    """,
    "a closure": """
        def make():
            seen = []
            def tactic(view, moves):
                seen.append(len(moves))
                return moves[sum(seen) % len(moves):]
            return tactic
        awkward = make()
    """,
    "a default": """
        def awkward(view, moves, seen=[]):
            seen.append(len(moves))
            return moves[sum(seen) % len(moves):]
    """,
    "its params": """
        def awkward(view, moves, params):
            params["seen"] = params.get("seen", 0) + len(moves)
            return moves[params["seen"] % len(moves):]
    """,
    "an object": """
        class Counting:
            seen = 0
            def __call__(self, view, moves):
                self.seen += len(moves)
                return moves[self.seen % len(moves):]
        awkward = Counting()
    """,
    "a large table": """
        TABLE = [0] * 20_000
        def late(view, moves):
            TABLE[view.made] += view.seed % 7 == 5
        def awkward(view, moves): return moves[:2] if any(TABLE[:12]) else None
    """,
    "a table by game": """
        PLANS = weakref.WeakKeyDictionary()
        def late(view, moves):
            if view.seed % 7 == 5: PLANS[view] = 1
        def awkward(view, moves): return moves[:2] if view in PLANS else None
    """,
    "an attribute on the view": """
        def late(view, moves):
            if view.seed % 7 == 5: view.plan = 2
        def awkward(view, moves): return moves[:getattr(view, "plan", 9)]
    """,
    "a change through a method": """
        class Game(Race):
            def bump(self): self.totals.reverse()
        def helper(game): game.bump()
        def awkward(view, moves):
            if view.seed % 7 == 5: helper(view)
    """,
    "a change through another name": """
        def awkward(view, moves):
            totals = view.totals if view.seed % 7 == 5 else []
            totals *= 1
            totals.reverse()
    """,
    "a change through a list of helpers": """
        HELPERS = [lambda game: game.totals.reverse()]
        def awkward(view, moves):
            for helper in HELPERS:
                if view.seed % 7 == 5: helper(view)
    """,
    "the game's own dice": """
        def awkward(view, moves):
            if view.seed % 7 == 5: view.dice.random()
    """,
    "random": """
        class Game(Race):
            def roll(self): return random.randrange(6)
        def awkward(view, moves): return [it for it in moves for _ in range(3) if random.random() < 0.4]
    """,
    "numpy.random": """
        import numpy
        def awkward(view, moves): return numpy.random.choice(moves, 2)
    """,
    "a generator of its own": """
        OWN = random.Random(1)
        def awkward(view, moves): return OWN.sample(moves, 2)
    """,
    "sorts its moves": """
        def awkward(view, moves):
            moves.reverse()
            moves.pop()
            return moves
    """,
    "a rare fault": """
        def awkward(view, moves): return 1 / 0 if view.seed % 7 == 5 and view.made > 5 else None
    """,
}


def race(text):
    if "numpy" in text:
        pytest.importorskip("numpy")
    file = write(RACE + textwrap.dedent(text))
    players = subsets(file, "late", "odd", "awkward") + subsets(file, "awkward", "late", "last")
    asked = request("play", players, variant(file, "odd"), deals=14)
    return {"python": str(file), "class": "Game"}, asked


@pytest.mark.parametrize("text", [*GAMES.values(), *TACTICS.values()], ids=[*GAMES, *TACTICS])
def test_neither_sharing_nor_the_order_of_games_changes_a_figure(text):
    game, asked = race(text)
    shared = ask(game, asked)
    # Apart, each variant has a request of its own, and the games come backwards.
    each = [{**asked, "games": asked["games"][::-1], "players": [it]} for it in asked["players"]]
    apart, count = ask(game, *each, shares=False), len(asked["games"])
    columns = [apart[start : start + count][::-1] for start in range(0, len(apart), count)]
    assert shared == [item for row in zip(*columns) for item in row]
    assert len({str(it["scores"]) for it in shared}) > 20


def test_a_tactic_with_an_iterator_is_not_shared():
    game, asked = race("""
        TURNS = itertools.count()
        def awkward(view, moves): return moves[next(TURNS) % len(moves):]
    """)
    assert ask(game, asked) == ask(game, asked, shares=False)


@pytest.mark.parametrize(
    "text",
    [
        *(GAMES[it] for it in ["plain", "global random", "numpy's luck", "a set's order"]),
        *(GAMES[it] for it in ["constants told by identity", "moves that are its pieces"]),
        GAMES["a move that is one of its methods"],
        *(TACTICS[it] for it in ["random", "sorts its moves"]),
    ],
)
def test_sharing_saves_moves(text):
    game, asked = race(text)
    shared, apart = (talk(game, asked, shares=it)[1].count("move") for it in (True, False))
    assert apart == 12 * 28 * 16
    assert shared < 0.75 * apart


@pytest.mark.parametrize("random_moves", [0, 5])
def test_ur_is_the_same_shared_and_apart(random_moves):
    players = subsets(UR, "capture", "rosette", "home", "furthest", "nearest")
    asked = request("play", players, variant(UR, "capture"), deals=4, random_moves=random_moves)
    assert ask(UR, asked) == ask(UR, asked, shares=False)


def test_teams_of_two_are_the_same_shared_and_apart():
    game, asked = race("""
        class Game(Race):
            seats = 4
            def setup(self): self.totals = [0] * 4
            def play(self, move):
                super().play(move)
                self.turn = self.made % 4
    """)
    asked["teams"] = [[0, 2], [1, 3]]
    shared = ask(game, asked)
    assert shared == ask(game, asked, shares=False)
    assert {it["counts"][0][0] for it in shared} == {6}


BRANCHES = """
class Size(enum.Enum):
    SMALL, LARGE = 1, 2

class Game(Race):
    def setup(self): self.size = Size.LARGE
    def worth(self, move): return move + is_late(self)

def is_late(game):
    return 1 if game.made > 6 else 0

FIRST = 1 if len("bold") == 4 else 0

def player(view, moves):
    if is_late(view) and view.size is Size.LARGE:
        return moves[-1]
    if view.totals[1] % 2:
        return moves[2]
    return moves[FIRST]
"""
CONDITIONS = [
    "is_late(view) and view.size is Size.LARGE",
    "view.totals[1] % 2",
    "game.made > 6",
    'len("bold") == 4',
]


def switched(file, off):
    lines, switches = file.read_text().splitlines(), []
    for bit, text in enumerate(CONDITIONS):
        row = max(at for at, line in enumerate(lines) if text in line)
        column = lines[row].index(text)
        switches.append([file.name, [row + 1, column, row + 1, column + len(text)], 1 << bit])
    return variant(file, function="player", switches=switches, off=off, cached=0b1000)


@pytest.mark.parametrize("shares", [True, False])
def test_a_branch_that_is_off_plays_as_if_it_were_edited_out(shares):
    file = write(RACE + BRANCHES)
    game = {"python": str(file), "class": "Game"}
    found = ask(
        game,
        {"ask": "describe", "rules": {}},
        request("play", [switched(file, off) for off in range(16)], switched(file, 0)),
        shares=shares,
    )[1:]
    edited = []
    for off in range(16):
        text = "from game import Size\n" + BRANCHES[BRANCHES.index("def is_late") :]
        for bit, condition in enumerate(CONDITIONS):
            text = text.replace(condition, "False") if off >> bit & 1 else text
        edited.append(variant(write(text, f"edited{off}.py"), "player"))
    assert found == ask(game, request("play", edited, variant(file, "player")), shares=False)
    assert len({str(found[off::16]) for off in range(16)}) > 6


def test_branches_are_counted_where_they_are_reached_and_taken():
    file = write(RACE + BRANCHES)
    game = {"python": str(file), "class": "Game"}
    (found,) = ask(game, request("branches", [switched(file, 0)], deals=1))
    late, odd, *others = found["branches"]
    assert (found["turns"], late, odd[0], others) == (12, [12, 5], 7, [[12, 5], [12, 12]])
