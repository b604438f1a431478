"""The manual's examples of the package, as they are printed."""

import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parent / "../../docs/python.md"


def test_the_example_prints_its_effects_and_a_win_rate(tmp_path):
    [code] = re.findall("```python\n(.*?)```", PAGE.read_text(), re.DOTALL)
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert "block-win" in printed
    assert "ci_high" in printed
    assert 0.5 < float(printed.splitlines()[-1]) < 0.7


def test_a_game_and_its_tactics_can_be_given_themselves(tmp_path):
    page = PAGE.with_name("own-game.md").read_text()
    game, call, _ = re.findall("```python\n(.*?)```", page, re.DOTALL)
    printed = subprocess.check_output([sys.executable, "-c", game + call], cwd=tmp_path, text=True)
    assert re.search(r"finish\W+adds (9|10)\.\d points", printed)
