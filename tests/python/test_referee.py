"""The Python referee's answers, and what it says of a game or a tactic that is wrong."""

import json
import signal
import time
from collections import Counter

import pytest
from refereeing import SOURCES, UR, Refused, ask, request, talk, variant, write

DESCRIBE = {"ask": "describe", "rules": {}}
# Each seat picks one number, which is its score.
PICK = """
import random, sys

class Pick:
    def __init__(self, seed, most=3):
        self.turn, self.most, self.picked = 0, most, []
    def moves(self): return range(self.most) if self.turn < 2 else []
    def play(self, move):
        self.picked.append(move)
        self.turn += 1
    def scores(self): return self.picked
    def __str__(self): return f"picked {self.picked}"

def high(view, moves): return max(moves)
def low(view, moves): return min(moves)
def not_low(view, moves): return moves[1:]
"""
has_timer = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it can't be interrupted")


def pick(old="", new="", more=""):
    assert old in PICK
    return write(PICK.replace(old, new) + more)


def refusal(game, *requests, **setup):
    with pytest.raises(Refused) as refused:
        ask(game, *requests, **setup)
    message = str(refused.value)
    assert "pegout>" not in message and "importlib" not in message
    return message


def test_boot_fits_on_a_command_line():
    assert len((SOURCES / "boot.py").read_text()) < 2000


def test_a_game_describes_itself():
    file = pick(
        "    def scores",
        """\
    seats, teams = 2, [(0, 1)]
    def measures(self): return {"half": [it / 2 for it in self.picked]}
    def scores""",
    )
    described = {"name": "Pick", "seats": 2, "teams": [[0, 1]], "measures": ["moves", "half"]}
    assert ask(file, DESCRIBE) == [described]
    (item,) = ask(file, request("play", [variant(file, "high")], deals=1, teams=[[0, 1]]))
    assert item == {
        "scores": [2, 2],
        "measures": {"moves": [2, 2], "half": [1, 1]},
        "counts": [[2, 2, 2], [0, 0, 0]],
    }


def test_tactics_narrow_in_turn_and_are_asked_only_while_there_is_a_choice():
    file = pick(more="def broken(view, moves): 1 / 0")
    players = [variant(file, "not_low", "low", "broken"), variant(file, "not_low")]
    items = ask(file, request("play", players, variant(file, "low")))
    assert [it["scores"] for it in items[0:4:2]] == [[1, 0], [0, 1]]
    assert [it["counts"][0] for it in items[:2]] == [[1, 1, 1], [1, 1, 0]]
    assert {sum(it["scores"]) for it in items[1::2]} == {1, 2}


@pytest.mark.parametrize(
    ("moves", "answer", "kept"),
    [
        ("[5, 0, 7]", "0", {1}),
        ("[5, 0, 7]", "None", {0, 1, 2}),
        ("[5, 0, 7]", "[]", {0, 1, 2}),
        ("[5, 0, 7]", "(it for it in moves if it)", {0, 2}),
        ("[5, 0, 7]", "{7, 0}", {1, 2}),
        ("[5, None, 7]", "[None]", {1}),
        ("[1, 2, (1, 2)]", "tuple([1, 2])", {2}),
        ("[1, 2, (1, 2)]", "[1, 2]", {0, 1}),
        ("[1, 2, [1, 2]]", "moves[2]", {2}),
        ("[[], [1], [1, 2]]", "moves[0]", {0}),
        ("[[], [1], [1, 2]]", "[1]", {1}),
        ("[[], [1], [1, 2]]", "[[1], []]", {0, 1}),
        ("[(), (1,)]", "()", {0}),
        ("['a', 'b', 'ab']", "''.join('ab')", {2}),
        ("[{'to': 1}, {'to': 2}]", "dict(to=2)", {1}),
        ("list(range(5000))", "[int('4000'), 4999]", {4000, 4999}),
        ("[5, 0, 7]", "numpy.int64(7)", {2}),
        ("[5, 0, 7]", "numpy.array([0, 7])", {1, 2}),
        ("list(numpy.eye(3))", "moves[1].copy()", {1}),
        ("list(numpy.eye(3))", "numpy.eye(3)[1:]", {1, 2}),
    ],
)
def test_one_move_is_told_from_a_list_of_moves(moves, answer, kept):
    uses_numpy = "numpy" in moves + answer and pytest.importorskip("numpy")
    file = write(f"""
        {"import numpy" if uses_numpy else ""}
        class Once:
            turn = 0
            def __init__(self, seed): self.all, self.score = {moves}, None
            def moves(self): return self.all if self.score is None else ()
            def play(self, move): self.score = list(map(id, self.all)).index(id(move))
            def scores(self): return [self.score]
        def tactic(view, moves): return {answer}
    """)
    items = ask(file, request("play", [variant(file, "tactic")], deals=40, teams=[[0]]))
    assert {it["scores"][0] for it in items} == kept
    assert not any("fault" in it for it in items)


def test_a_third_parameter_gets_the_params():
    file = pick(more="def nth(view, moves, params): return moves[params['n']]")
    players = [variant(file, "nth", params={"n": n}) for n in (1, 2)]
    assert [it["scores"][0] for it in ask(file, request("play", players))[:2]] == [1, 2]


@pytest.mark.parametrize("choice", ["None", "random.choice(moves)", "int(random.random() * 3)"])
def test_luck_is_even_and_each_seat_has_its_own(choice):
    file = pick(more=f"def any_move(view, moves): return {choice}")
    player = variant(file, "any_move")
    items = ask(file, request("play", [player], player, deals=1800))[::2]
    counts = Counter(tuple(it["scores"]) for it in items)
    assert len(counts) == 9
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 26


@pytest.mark.parametrize("library", ["random", "numpy.random"])
def test_a_tactics_draws_leave_the_games_alone(library):
    pytest.importorskip(library)
    file = pick(
        "append(move)",
        "append(draw())",
        f"""
from {library} import random as draw, seed
def meddle(view, moves):
    seed(1)
    return [draw() for _ in range(20)] and None
""",
    )
    items = ask(file, request("play", [variant(file), variant(file, "meddle")]), shares=False)
    assert items[::2] == items[1::2]
    assert len({it["scores"][1] for it in items}) == 10


@pytest.mark.parametrize(
    "made", ["random.Random()", "numpy.random.default_rng()", "numpy.random.RandomState()"]
)
def test_a_files_own_generator_is_seeded_for_each_game(made):
    pytest.importorskip("numpy")
    file = pick("append(move)", "append(OWN.random())", f"import numpy\nOWN = {made}")
    first, again = (ask(file, request("play", [variant(file)])) for _ in range(2))
    assert first == again
    assert len({it["scores"][0] for it in first}) == 10


@pytest.mark.parametrize(
    ("start", "fill", "times"),
    [
        ("{}", "KNOWN.update(dict.fromkeys(range(5)))", 20),
        ("{}", "KNOWN.update(dict.fromkeys(range(5000)))", 1),
        ("None", "KNOWN = list(range(5000))", 1),
    ],
)
def test_notes_are_wiped_between_games_but_a_large_table_is_kept(start, fill, times):
    file = pick(
        more=f"""
KNOWN = {start}
def lazy(view, moves):
    global KNOWN
    if not KNOWN:
        print("filling")
        {fill}
"""
    )
    assert talk(file, request("play", [variant(file, "lazy")]))[1].count("filling") == times


def test_random_moves_open_both_games_of_a_deal_alike():
    file = pick()
    player = variant(file, "high")
    items = ask(file, request("play", [player], player, deals=20, random_moves=1))
    assert [it["scores"] for it in items[::2]] == [it["scores"] for it in items[1::2]]
    assert {tuple(it["scores"]) for it in items} == {(0, 2), (1, 2), (2, 2)}


@pytest.mark.parametrize(
    ("body", "kind", "said"),
    [
        ("return moves[9]", "crash", "IndexError"),
        ("sys.exit(3)", "crash", "SystemExit"),
        ("return input()", "crash", "EOFError"),
        ("return 7", "illegal-move", "returned 7, which is not among its moves, [0, 1, 2]"),
        ("return False", "illegal-move", "returned False"),
        ("return [1, 'x']", "illegal-move", "returned [1, 'x']"),
        pytest.param("while True: pass", "timeout", "0.2 s", marks=has_timer),
    ],
)
def test_a_tactic_that_fails_forfeits_only_its_own_game(body, kind, said):
    file = pick(more=f"def bad(view, moves):\n    {body}\n")
    asked = request("play", [variant(file, "bad"), variant(file, "high")], deals=1)
    bad, good, other_seat, _ = ask(file, asked, timeout_ms=200)
    fault = bad["fault"]
    assert (fault["seat"], other_seat["fault"]["seat"], fault["kind"]) == (0, 1, kind)
    assert "`bad`" in fault["why"] and said in fault["why"]
    assert len(bad["scores"]) == 2 and "fault" not in good
    if kind != "illegal-move":
        assert body in fault["trace"] and fault["trace"].count("File") == 1


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("self.turn += 1", "pass", "Pick never ends"),
        (
            "return self.picked",
            "return [1]",
            "a list of 2 numbers, one for each seat, but gave [1]",
        ),
        ("return self.picked", "return {0: 1, 1: 0}", "must give a list of 2 numbers"),
        ("return self.picked", "return [0, float('nan')]", "finite numbers, but gave [0, nan]"),
        ("self.turn += 1", "self.turn = -1", "must be a seat, from 0 to 1, but was -1"),
        ("def scores", "def score", "Pick needs a method `scores`"),
        ("return range(self.most) if self.turn < 2 else []", "pass", "must give a list"),
        ("self, seed, most=3", "self", "Pick must take a seed"),
        ("most=3", "most", "Pick needs the rule `most`"),
        ("self.turn += 1", "self.turn += None", "self.turn += None"),
        ("self.turn += 1", "sys.exit()", "SystemExit"),
        ("def scores(self)", "def view(self, seat): 1 / 0\n    def scores(self)", "ZeroDivision"),
        ("import random", "import no_such_thing, random", "game.py can't be imported"),
        ("class Pick:", "class Pick", "SyntaxError"),
        ("def high", "def hihg", "game.py has no function `high`; did you mean `hihg`?"),
    ],
)
@pytest.mark.parametrize("asked", ["check", "play"])
def test_a_mistake_in_the_game_stops_the_run(old, new, said, asked):
    file = pick(old, new)
    assert said in refusal(file, request(asked, [variant(file, "high")]))


def test_a_wrong_name_gets_the_near_one():
    file = pick()
    assert "did you mean `Pick`?" in refusal({"python": str(file), "class": "pick"}, DESCRIBE)
    said = refusal(file, {**DESCRIBE, "rules": {"mots": 4}})
    assert said == "Pick takes no rule `mots`; did you mean `most`?"


@has_timer
def test_a_game_that_hangs_is_stopped_where_it_is():
    file = pick("self.turn += 1", "while True: pass")
    said = refusal(file, request("play", [variant(file)]), timeout_ms=200)
    assert "never to end" in said and "while True: pass" in said


@has_timer
def test_a_slow_game_shows_that_it_is_alive():
    file = pick(more="import time\ndef slow(view, moves): time.sleep(0.7)")
    lines, _ = talk(file, request("play", [variant(file, "slow")], deals=1))
    assert lines[0] == "[]" and lines[-1] != "[]"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("append(move)", "append(random.Random().random())", "Take all its luck from the seed"),
        (
            "def scores(self): return self.picked",
            "ends = []\n    def scores(self): return self.ends.append(1) or [len(self.ends), 0]",
            "keeps something from one game to the next",
        ),
        ("max(moves)", "random.Random().choice(moves)", "the player that asks `high`"),
    ],
)
def test_only_a_strict_check_refuses_what_does_not_repeat(old, new, said):
    file = pick(old, new)
    asked = request("check", [variant(file, "high")])
    assert ask(file, asked) == [None]
    message = refusal(file, {**asked, "strict": True})
    assert "doesn't repeat from a seed" in message and said in message


@pytest.mark.parametrize(
    "change",
    [
        "view.picked.append(0); view.picked.pop(0)",
        "view.most += 1",
        "view.play(moves[0])",
        "view.picked = None",
        "view.most = 0; 1 / 0",
    ],
)
def test_check_names_the_tactic_that_changes_the_game(change):
    file = pick(more=f"def meddle(view, moves): {change}")
    said = refusal(file, request("check", [variant(file, "not_low", "meddle", "high")]))
    assert "the tactic `meddle` changes the game" in said


def test_only_a_strict_check_refuses_a_tactic_that_fails():
    file = pick("max(moves)", "moves[9]")
    asked = request("check", [variant(file, "high")])
    assert ask(file, asked) == [None]
    said = refusal(file, {**asked, "strict": True})
    assert said.startswith("the tactic `high` raised IndexError") and "return moves[9]" in said


def test_check_lets_a_tactic_remember_and_is_quick_with_a_slow_one():
    file = pick(more="import time\ndef note(view, moves): view.plan = time.sleep(0.1)")
    started = time.monotonic()
    assert ask(file, request("check", [variant(file, "note")], deals=500)) == [None]
    assert time.monotonic() - started < 10


def test_compare_counts_changed_turns_and_gives_the_first():
    file = pick(more="def broken(view, moves): 1 / 0")
    players = [variant(file, *it) for it in (["high"], ["not_low", "high"], ["low"], ["broken"])]
    same, other, broken = ask(file, request("compare", players, deals=20))
    assert same == {"turns": 40, "changed": 0, "is_failing": False, "example": None}
    assert other["changed"] == 40
    assert other["example"] == {"position": "picked []", "with": "2", "without": "0"}
    assert broken["is_failing"]


def test_a_digest_stands_for_the_moves():
    file = pick()
    players = [variant(file, *it) for it in (["high"], ["not_low", "high"], ["low"])]
    asked = request("play", players, deals=1, digest=True)
    first, again = ([it["digest"] for it in ask(file, asked)] for _ in range(2))
    assert first == again and first[0] == first[1] != first[2]


def test_the_users_prints_and_files_are_kept_apart_from_ours(tmp_path):
    for name in ["random", "json", "pickle", "dis", "difflib"]:
        write("raise SystemExit('the wrong one')", f"{name}.py")
    write("MOST = 2", "helper.py")
    file = pick("self.turn += 1", "self.turn += 1; print('[1]')", "import helper")
    lines, printed = talk(file, request("play", [variant(file, "high"), variant(file)], deals=1))
    assert sum(len(json.loads(it)) for it in lines) == 4 and "[1]" in printed
    assert not list(tmp_path.rglob("*.pyc"))


def test_players_in_two_folders_have_their_own_files():
    players = []
    for number in (1, 2):
        write(f"MOVE = {number}", f"p{number}/helper.py")
        text = "from helper import MOVE\ndef own(view, moves): return MOVE"
        players.append(variant(write(text, f"p{number}/bot.py"), "own"))
    assert ask(pick(), request("play", players[:1], players[1]))[0]["scores"] == [1, 2]


def test_a_match_gets_fresh_seats_and_seeded_luck():
    file = write("""
        import random
        def play(seed, seats, rules):
            scores = [len(it["tactics"]) + rules.pop("bonus", 0) for it in seats]
            seats[0]["tactics"].append("more")
            if seed == 1:
                return {"fault": {"seat": 1, "why": seats[1]["player"]}}
            return {"scores": scores, "measures": {"luck": [random.random()] * 2}} if seed else scores
    """)
    game = {"python": str(file), "match": "play"}
    items = ask(game, request("play", [variant(None, "F", "R")], deals=3, rules={"bonus": 10}))
    assert items[:2] == [{"scores": [12, 0]}, {"scores": [10, 2]}]
    assert [it["fault"]["why"] for it in items[2:4]] == ["random", "mine"]
    assert items[4]["measures"] == items[5]["measures"]
    write("def play(seed, seats, rules): return [float('inf'), 0]")
    assert "finite" in refusal(game, request("play", [variant(None)]))


@pytest.mark.parametrize(
    ("tactics", "against", "published"),
    [
        (["furthest"], [], 0.897),
        (["nearest"], [], 0.008),
        (["capture", "rosette", "furthest"], ["furthest"], 0.629),
    ],
)
def test_ur_gives_the_figures_of_royalur_analysis(tactics, against, published):
    # When they were made, its middle rosette wasn't safe, and a piece on it couldn't capture.
    safe = "square + roll == 8 and theirs[8]"
    assert safe in UR.read_text()
    ur = write(UR.read_text().replace(safe, "square == 8 and theirs[8 + roll]"))
    items = ask(ur, request("play", [variant(ur, *tactics)], variant(ur, *against), deals=600))
    wins = sum(it["scores"][at % 2] == 7 for at, it in enumerate(items))
    error = (published * (1 - published) / len(items)) ** 0.5
    assert wins / len(items) == pytest.approx(published, abs=3 * error)
