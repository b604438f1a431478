"""PettingZoo's environments, as classes that the referee can play move by move."""

from __future__ import annotations

import copy
import difflib
import importlib
import inspect
import warnings
from pathlib import Path
from typing import Any

INSTALL = 'pip install "pegout[pettingzoo]"'
# An environment doesn't say whether it is co-operative.
COOPERATIVE = ("classic/hanabi_",)
MOVES_SHOWN = 12


def game_class(name: str) -> type:
    """`name` is a family and a module, as in `classic/connect_four_v3`."""
    try:
        package = importlib.import_module("pettingzoo")
    except ImportError as cause:
        raise ImportError(f"this game needs PettingZoo ({cause}): {INSTALL}") from None
    files = Path(package.__path__[0]).glob("*/*_v[0-9]*.py")
    names = sorted(f"{file.parent.name}/{file.stem}" for file in files)
    if name not in names:
        classic = ", ".join(it for it in names if it.startswith("classic/"))
        near = [f"did you mean {it!r}?" for it in difflib.get_close_matches(name, names, 1)]
        hint = near[0] if near else f"its classic games are {classic}"
        raise ValueError(f"PettingZoo has no game {name!r}; {hint}")
    try:
        with warnings.catch_warnings():
            # The registry that it would have us use is only in its newest releases.
            warnings.simplefilter("ignore", DeprecationWarning)
            module = importlib.import_module("pettingzoo." + name.replace("/", "."))
    except ImportError as cause:
        raise _needs_more(name, cause) from None
    members = {"_name": name, "_module": module, "_environments": {}}
    return type(name.partition("/")[2], (Game,), members)


class Game:
    """A seat is an agent's place in `possible_agents`."""

    _name: str
    _module: Any
    _environments: dict[str, Any]
    # A copy of an environment is a new one, at no position.
    _copy = None

    def __init__(self, seed: int, /, **rules: Any) -> None:
        key = repr(rules)
        if key not in self._environments:
            self._environments[key] = self._make(rules)
        self._env = self._environments[key]
        # Hanabi hands its seed on as a C int.
        self._env.reset(seed=seed % 2**31)
        self._agents = list(self._env.possible_agents)
        self.seats = len(self._agents)
        self.teams = [list(range(self.seats))] if self._name.startswith(COOPERATIVE) else None
        self.turn = 0
        self._scores = [0.0] * self.seats
        self._played: list[int] = []
        self._settle()

    def moves(self) -> list[int]:
        return list(self._moves)

    def play(self, move: int) -> None:
        self._env.step(move)
        self._played.append(move)
        for agent, reward in self._env.rewards.items():
            self._scores[self._agents.index(agent)] += float(reward)
        self._settle()

    def scores(self) -> list[float]:
        return list(self._scores)

    def view(self, seat: int) -> Any:
        # Some environments give out the very arrays that they play on.
        return copy.deepcopy(
            self._seen if seat == self.turn else self._env.observe(self._agents[seat])
        )

    def __str__(self) -> str:
        if self._env.unwrapped.render_mode == "ansi":
            return str(self._env.render())
        recent = ["…"] * (len(self._played) > MOVES_SHOWN) + self._played[-MOVES_SHOWN:]
        after = f", after {' '.join(map(str, recent))}" if recent else ""
        seen = self._seen.get("observation") if isinstance(self._seen, dict) else self._seen
        return f"{self._agents[self.turn]} to move{after}\n{_drawn(seen)}".rstrip()

    def _name_move(self, move: int) -> str:
        return str(move)

    def _make(self, rules: dict[str, Any]) -> Any:
        raw = self._module.raw_env
        has_text = "ansi" in getattr(raw, "metadata", {}).get("render_modes", ())
        try:
            env = self._module.env(**{**({"render_mode": "ansi"} if has_text else {}), **rules})
        except ImportError as cause:
            raise _needs_more(self._name, cause) from None
        except (TypeError, ValueError, AssertionError) as cause:
            known = ", ".join(inspect.signature(raw).parameters)
            why = f"{cause}; its rules are {known}"
            raise ValueError(
                f"PettingZoo can't make {self._name} with these rules: {why}"
            ) from None
        if not all(hasattr(env.action_space(it), "start") for it in env.possible_agents):
            raise ValueError(f"the actions of {self._name} are not a list of moves to choose from")
        return env

    def _settle(self) -> None:
        """Sees off the agents that are done, and finds the moves of the next."""
        env = self._env
        self._moves: list[int] = []
        while env.agents:
            seen, _, is_ended, is_cut_short, info = env.last()
            self._seen = seen
            if is_ended or is_cut_short:
                env.step(None)
                continue
            self.turn = self._agents.index(env.agent_selection)
            mask = (seen if isinstance(seen, dict) else {}).get(
                "action_mask", info.get("action_mask")
            )
            space = env.action_space(env.agent_selection)
            allowed = range(space.n) if mask is None else mask.nonzero()[0]
            self._moves = [int(space.start + action) for action in allowed]
            return


def _drawn(seen: Any) -> str:
    """Two planes are a board, with the mover's pieces as x. A large observation is left out."""
    if getattr(seen, "shape", ())[2:] == (2,):
        rows = [["x" if own else "o" if other else "." for own, other in row] for row in seen]
        return "\n".join(map(" ".join, rows))
    return f"It sees {seen}" if getattr(seen, "size", 1) <= 100 else ""


def _needs_more(name: str, cause: ImportError) -> ImportError:
    family = name.partition("/")[0]
    install = INSTALL if family == "classic" else f'pip install "pettingzoo[{family}]"'
    return ImportError(f"{name} needs more of PettingZoo ({cause}): {install}")
