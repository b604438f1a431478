"""OpenSpiel's games, as classes that the referee can play move by move."""

from __future__ import annotations

import difflib
import functools
import importlib
import random
from collections.abc import Iterable
from typing import Any

# OpenSpiel's parameters are C ints, and one game adds 1 to its seed.
SEEDS = 2**31 - 1


def game_class(name: str) -> type:
    """`name` may have parameters, as in `leduc_poker(players=3)`. The rules add to them."""
    spiel = _spiel()
    try:
        parameters = spiel.game_parameters_from_string(name)
    except spiel.SpielError as cause:
        raise ValueError(f"OpenSpiel can't read the game {name!r}: {cause}") from None
    kind = _kind(parameters.get("name", ""))
    if kind.dynamics == spiel.GameType.Dynamics.MEAN_FIELD:
        raise ValueError(f"{name} is a mean-field game, which has a crowd in place of seats")
    members = {"_name": name, "_parameters": parameters, "_setups": {}}
    if kind.chance_mode == spiel.GameType.ChanceMode.SAMPLED_STOCHASTIC:
        # Such a game keeps one generator for all its states, so copies would use up each other's luck.
        members["_copy"] = None
    return type(kind.short_name, (Game,), members)


class Game:
    """Chance is played out at once, and a simultaneous move is collected a seat at a time."""

    _name: str
    _parameters: dict[str, Any]
    _setups: dict[str, _Setup]

    def __init__(self, seed: int, /, **rules: Any) -> None:
        self._seed = seed
        key = repr(rules)
        if key not in self._setups:
            self._setups[key] = _Setup({**self._parameters, **rules})
        self._setup = self._setups[key]
        self.seats: int = self._setup.seats
        self.teams = [list(range(self.seats))] if self._setup.is_cooperative else None
        self._state = self._setup.game(seed).new_initial_state()
        # In morpion_solitaire a clone points into the first state, so every copy keeps that alive.
        self._first = self._state
        self._chosen: tuple[int, ...] = ()
        # Copies share these, and each has its own place in them.
        self._draws: list[float] = []
        self._drawn = 0
        self._settle()

    def moves(self) -> list[int]:
        moves: list[int] = [] if self.turn < 0 else self._state.legal_actions(self.turn)
        return moves

    def play(self, move: int) -> None:
        if self._is_simultaneous:
            self._chosen += (move,)
        else:
            self._state.apply_action(move)
        self._settle()

    def scores(self) -> list[float]:
        return list(self._state.returns())

    def view(self, seat: int) -> Any:
        if self._setup.is_hidden:
            return HiddenView(self._state, seat)
        state = self._state.clone()
        if self._setup.is_seeded:
            # Looking ahead must neither use up the game's luck nor foretell it.
            state = self._setup.game(self._seed + 1).deserialize_state(state.serialize())
        return OpenView(state, seat) if self._is_simultaneous else state

    def __str__(self) -> str:
        return str(self._state)

    def _copy(self) -> Game:
        copy = object.__new__(type(self))
        copy.__dict__ = {**self.__dict__, "_state": self._state.clone()}
        return copy

    def _name_move(self, move: int) -> str:
        return str(self._state.action_to_string(self.turn, move))

    def _settle(self) -> None:
        """Goes on until a seat is to move, or the game is over."""
        state = self._state
        while True:
            self.turn: int = state.current_player()
            self._is_simultaneous: bool = self.turn < 0 and state.is_simultaneous_node()
            if self._is_simultaneous:
                for seat in range(len(self._chosen), self.seats):
                    if state.legal_actions(seat):
                        self.turn = seat
                        return
                    # OpenSpiel's own turn-based wrapper gives this for a seat that has no move.
                    self._chosen += (0,)
                state.apply_actions(list(self._chosen))
                self._chosen = ()
            elif self.turn < 0 and state.is_chance_node():
                state.apply_action(self._pick(state.chance_outcomes()))
            else:
                return

    def _pick(self, outcomes: list[tuple[int, float]]) -> int:
        """Each event takes one number, so variants that have parted still roll the same dice."""
        if self._drawn == len(self._draws):
            luck = random.Random(f"chance {self._seed} {self._drawn}")
            self._draws += [luck.random() for _ in range(64)]
        left = self._draws[self._drawn]
        self._drawn += 1
        for outcome, chance in outcomes:
            left -= chance
            if left < 0:
                return outcome
        # Rounding may leave the chances just short of 1.
        return max(outcomes, key=lambda pair: pair[1])[0]


class HiddenView:
    """What one seat may know, under the names of a state's methods."""

    _OWN = (
        *("information_state_string", "information_state_tensor"),
        *("observation_string", "observation_tensor", "legal_actions", "legal_actions_mask"),
    )
    _PUBLIC = ("get_game", "num_players", "num_distinct_actions", "is_terminal")

    def __init__(self, state: Any, seat: int) -> None:
        self._state = state
        self._seat = seat

    def current_player(self) -> int:
        return self._seat

    def action_to_string(self, *player_and_action: int) -> str:
        *player, action = player_and_action
        return str(self._state.action_to_string(self._allowed(*player), action))

    def __getattr__(self, name: str) -> Any:
        if name in self._OWN:
            method = getattr(self._state, name)
            return lambda player=None: method(self._allowed(player))
        if name.startswith("_"):
            raise AttributeError(name)
        return self._other(name)

    def __str__(self) -> str:
        kind = self._state.get_game().get_type()
        if kind.provides_observation_string:
            return str(self.observation_string())
        return str(self.information_state_string())

    def _allowed(self, player: int | None = None) -> int:
        if player not in (None, self._seat):
            raise ValueError(f"player {self._seat} may not see what player {player} does")
        return self._seat

    def _other(self, name: str) -> Any:
        if name not in self._PUBLIC:
            known = ", ".join([*self._OWN, "current_player", "action_to_string", *self._PUBLIC])
            raise AttributeError(
                f"this game has hidden information, so a view has no {name}; it has {known}"
            )
        return getattr(self._state, name)


class OpenView(HiddenView):
    """The whole state before a simultaneous move, which alone would not say whose choice it is."""

    def __str__(self) -> str:
        return str(self._state)

    def _allowed(self, player: int | None = None) -> int:
        return self._seat if player is None else player

    def _other(self, name: str) -> Any:
        return getattr(self._state, name)


class _Setup:
    """What is the same for every deal under one set of rules."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        self._parameters = _checked(parameters)
        self.is_seeded = _seeded(self._parameters, 0) != self._parameters
        self._game = _load(_seeded(self._parameters, 0))
        kind, kinds = self._game.get_type(), _spiel().GameType
        self.seats = self._game.num_players()
        self.is_cooperative = kind.utility == kinds.Utility.IDENTICAL
        self.is_hidden = kind.information == kinds.Information.IMPERFECT_INFORMATION

    def game(self, seed: int) -> Any:
        return _load(_seeded(self._parameters, seed % SEEDS)) if self.is_seeded else self._game


def _load(parameters: dict[str, Any]) -> Any:
    name, spiel = parameters["name"], _spiel()
    try:
        return spiel.load_game(name, {key: it for key, it in parameters.items() if key != "name"})
    except (spiel.SpielError, TypeError, IndexError) as cause:
        why = str(cause).strip()
        raise ValueError(f"OpenSpiel can't make {name} with these rules: {why}") from None


def _checked(parameters: dict[str, Any]) -> dict[str, Any]:
    """OpenSpiel takes no 1 for 1.0, and no name for a game within a game."""
    name = parameters["name"]
    defaults = _kind(name).parameter_specification
    checked: dict[str, Any] = {"name": name}
    for key, value in parameters.items():
        if key == "name":
            continue
        if key not in defaults:
            known = f"; its rules are {', '.join(defaults)}" if defaults else ""
            raise ValueError(f"{name} has no rule {key!r}{_near(key, defaults) or known}")
        if key == "rng_seed":
            raise ValueError(f"{name} can't be given rng_seed, since each deal has its own seed")
        if key == "game" and isinstance(value, str):
            value = _spiel().game_parameters_from_string(value)
        if isinstance(value, dict) and "name" in value:
            value = _checked(value)
        is_whole = isinstance(defaults[key], float) and type(value) is int
        checked[key] = float(value) if is_whole else value
    return checked


def _seeded(parameters: dict[str, Any], seed: int) -> dict[str, Any]:
    """With a seed for each game that has luck of its own, besides that of its chance nodes."""
    seeded = {
        key: _seeded(it, seed) if isinstance(it, dict) and "name" in it else it
        for key, it in parameters.items()
    }
    if "rng_seed" in _kind(parameters["name"]).parameter_specification:
        seeded["rng_seed"] = seed
    elif parameters["name"] == "hanabi" and parameters.get("random_start_player"):
        seeded["seed"] = seed
    return seeded


@functools.cache
def _kind(name: str) -> Any:
    if name not in _spiel().registered_names():
        # The games that are written in Python are slow to import, and are unknown until then.
        importlib.import_module("open_spiel.python.games")
    kinds = {kind.short_name: kind for kind in _spiel().registered_games()}
    if name not in kinds:
        hint = _near(name, kinds) or "; pyspiel.registered_names() lists them"
        raise ValueError(f"OpenSpiel has no game {name!r}{hint}")
    return kinds[name]


def _near(name: str, names: Iterable[str]) -> str:
    return "".join(f"; did you mean {it!r}?" for it in difflib.get_close_matches(name, names, 1))


def _spiel() -> Any:
    try:
        return importlib.import_module("pyspiel")
    except ImportError as cause:
        raise ImportError(
            f'this game needs OpenSpiel ({cause}): pip install "pegout[openspiel]"'
        ) from None
