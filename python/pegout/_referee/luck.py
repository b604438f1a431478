"""Makes all luck follow from the seed, in separate streams for the game and for each seat.

The functions of `random` and `numpy.random` are replaced by ones that draw from the stream of
whoever is running. A tactic's stream starts afresh each time that it is asked, from the seed, its
name, its seat and that seat's turn. So it gives every variant the same answer to the same question.
"""

from __future__ import annotations

import importlib.util
import os
import random
import sys
import zlib
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from .clock import Clock

BITS = 2**64 - 1
# Seeding a generator takes as long as several moves, so a tactic's first few draws do without one.
QUICK_DRAWS = 6


def draw(stream: int, index: int) -> int:
    """The 64 bits at any place in a stream, by SplitMix64. They can also start another stream."""
    bits = stream + (index + 1) * 0x9E3779B97F4A7C15 & BITS
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & BITS
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & BITS
    return bits ^ bits >> 31


class Streams:
    """Two generators of one library: the game's, and that of the tactic that is being asked."""

    def __init__(
        self, luck: Luck, games: Any, tactics: Any, state_methods: tuple[str, str]
    ) -> None:
        self.luck, self.games, self.tactics = luck, games, tactics
        self.get_state, self.set_state = (getattr(games, name) for name in state_methods)
        self.is_game_seeded = False
        self.seeded_for: object = None

    def current(self) -> Any:
        asking = self.luck.clock.asking
        if asking is None:
            if not self.is_game_seeded:
                self.games.seed(draw(self.luck.seed, -2) >> 32)
                self.is_game_seeded = True
            return self.games
        if asking is not self.seeded_for:
            self.tactics.seed(_tactics_stream(asking) >> 32)
            self.seeded_for = asking
        return self.tactics

    def forward(self, name: str) -> Callable[..., Any]:
        return lambda *values, **named: getattr(self.current(), name)(*values, **named)


def _tactics_stream(asking: tuple[Any, Any, int]) -> int:
    tactic, seat, turn = asking
    return draw(seat.stream ^ tactic.stream, turn)


class Routed(random.Random):
    """Stands in for the generator behind `random`'s functions, which all rest on these methods."""

    def __init__(self, streams: Streams) -> None:
        self.streams, self.clock = streams, streams.luck.clock
        self.asking: object = None
        self.stream = self.drawn = 0
        for name in ("seed", "getstate", "setstate", "gauss"):
            setattr(self, name, streams.forward(name))

    def random(self) -> float:
        if self.clock.asking is None:
            if self.streams.is_game_seeded:
                return self.streams.games.random()  # type: ignore[no-any-return]
        elif self._is_quick():
            return (draw(self.stream, self.drawn) >> 11) / 2**53
        return self.streams.current().random()  # type: ignore[no-any-return]

    def getrandbits(self, k: int, /) -> int:
        if self.clock.asking is None:
            if self.streams.is_game_seeded:
                return self.streams.games.getrandbits(k)  # type: ignore[no-any-return]
        elif 0 <= k <= 64 and self._is_quick():
            return draw(self.stream, self.drawn) >> 64 - k
        return self.streams.current().getrandbits(k)  # type: ignore[no-any-return]

    def _is_quick(self) -> bool:
        asking: Any = self.clock.asking
        if asking is self.streams.seeded_for:
            return False
        if asking is not self.asking:
            self.asking, self.stream, self.drawn = asking, _tactics_stream(asking), 0
        self.drawn += 1
        return self.drawn <= QUICK_DRAWS

    def __reduce__(self) -> Any:
        # A game may keep one of `random`'s functions, and its copies must keep the same one.
        return "_inst"


def is_generator(it: object) -> bool:
    kind = type(it)
    is_numpys = kind.__name__ in ("Generator", "RandomState") and kind.__module__[:5] == "numpy"
    return is_numpys or isinstance(it, random.Random)


class OwnGenerators:
    """Those that the user's files keep outside any game. Each is seeded for a game, by its name."""

    def __init__(self) -> None:
        self.streams: dict[int, int] = {}
        self.all: list[Any] = []
        self.states: list[object] = []

    def name_those_in(self, variables: Mapping[Any, Any]) -> None:
        for name, it in variables.items():
            if is_generator(it):
                file = os.path.basename(variables.get("__file__") or "")
                self.streams.setdefault(id(it), zlib.crc32(f"{file} {name}".encode()))

    def add(self, generator: Any) -> None:
        self.streams.setdefault(id(generator), len(self.all))
        self.all.append(generator)

    def seed(self, seed: int) -> None:
        for it in self.all:
            number = draw(self.streams[id(it)] << 32 | seed, -4) >> 32
            if hasattr(it, "bit_generator"):
                it.bit_generator.state = type(it.bit_generator)(number).state
            else:
                it.seed(number)
        if self.all:
            self.states = self._states()

    def have_drawn(self) -> bool:
        return bool(self.all) and self.states != self._states()

    def _states(self) -> list[object]:
        # NumPy has imported `pickle` if there is a generator of its own.
        return [
            it.getstate() if isinstance(it, random.Random) else sys.modules["pickle"].dumps(it)
            for it in self.all
        ]


class Luck:
    def __init__(self, clock: Clock) -> None:
        self.clock, self.seed = clock, 0
        self.libraries = [Streams(self, random.Random(), random.Random(), ("getstate", "setstate"))]
        routed = Routed(self.libraries[0])
        for name in random.__all__:
            if hasattr(routed, name):
                setattr(random, name, getattr(routed, name))
        vars(random)["_inst"] = vars(sys.modules[__name__])["_inst"] = routed
        if "numpy.random" in sys.modules:
            self._route_numpy(sys.modules["numpy.random"])
        else:
            sys.meta_path.insert(0, self)

    def begin(self, seed: int) -> None:
        self.seed = seed
        for streams in self.libraries:
            streams.is_game_seeded = False
        if len(self.libraries) > 1:
            # SciPy and others reach NumPy's generator without its functions, so it can't wait.
            self.libraries[1].current()

    def save(self) -> list[tuple[Streams, Any]]:
        return [(it, it.get_state()) for it in self.libraries if it.is_game_seeded]

    def restore(self, saved: list[tuple[Streams, Any]]) -> None:
        for streams in self.libraries:
            streams.is_game_seeded = False
        for streams, state in saved:
            streams.set_state(state)
            streams.is_game_seeded = True

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        """Routes `numpy.random` as it is imported, before anyone can take a function from it."""
        if name != "numpy.random":
            return None
        sys.meta_path.remove(self)
        spec: Any = importlib.util.find_spec(name)
        run = spec.loader.exec_module

        def exec_module(module: ModuleType) -> None:
            run(module)
            self._route_numpy(module)

        spec.loader.exec_module = exec_module
        return spec  # type: ignore[no-any-return]

    def _route_numpy(self, module: ModuleType) -> None:
        own = module.mtrand._rand
        streams = Streams(self, own, module.RandomState(), ("get_state", "set_state"))
        self.libraries.append(streams)
        for name in module.mtrand.__all__:
            method = "random_sample" if name in ("ranf", "sample") else name
            if hasattr(own, method):
                setattr(module, name, streams.forward(method))
