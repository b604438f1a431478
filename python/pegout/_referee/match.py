"""Referees a function that plays a whole game at a time."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any

from .clock import Clock
from .errors import Mistake
from .games import brief, measures, numbers
from .loading import Files, find
from .luck import Luck


class Match:
    def __init__(self, spec: dict[str, Any], clock: Clock) -> None:
        self.clock, self.luck = clock, Luck(clock)
        self.name = spec["match"]
        self.function = find(Files().module(spec["python"]), self.name, "function")

    def answer(self, request: dict[str, Any]) -> Iterator[Any]:
        self.clock.start()
        if request["ask"] == "describe":
            yield {"name": self.name, "seats": None, "teams": None, "measures": []}
        elif request["ask"] == "play":
            for seed, team in request["games"]:
                for player in request["players"]:
                    yield self._play(request, seed, team, player)
        elif request["ask"] == "check":
            for seed, team in request["games"][:2] if request.get("strict") else ():
                for player in request["players"]:
                    first, second = (self._play(request, seed, team, player) for _ in range(2))
                    if first != second:
                        raise Mistake(
                            f"`{self.name}` doesn't repeat from a seed: with the seed {seed} it "
                            f"gave {first}, and then {second}. Take all its luck from the seed"
                        )
            yield None
        else:
            raise Mistake(f"`{self.name}` plays a whole game at a time, so its turns can't be seen")

    def _play(self, request: dict[str, Any], seed: int, team: int, player: Any) -> dict[str, Any]:
        count = sum(map(len, request["teams"]))
        sides = [
            player if it in request["teams"][team] else request["opponent"] for it in range(count)
        ]
        seats = [{key: side[key] for key in ("player", "tactics", "params")} for side in sides]
        self.luck.begin(seed)
        self.clock.spent = {}
        answer = self.function(seed, *json.loads(json.dumps([seats, request["rules"]])))
        self.clock.spent = None
        source = f"`{self.name}`"
        if not isinstance(answer, Mapping) or not answer.keys() & {"scores", "fault"}:
            answer = {"scores": answer}
        item: dict[str, Any] = {}
        if answer.get("fault") is not None:
            item["fault"] = _fault(answer["fault"], count, source)
        if answer.get("scores") is not None or not item:
            item["scores"] = numbers(answer.get("scores"), count, source)
        if answer.get("measures") is not None:
            item["measures"] = measures(answer["measures"], count, f"the measures of {source}")
        return item


def _fault(fault: Any, seats: int, source: str) -> dict[str, Any]:
    if not isinstance(fault, Mapping) or fault.get("seat") not in range(seats):
        raise Mistake(
            f"a fault from {source} must be such as {{'seat': 0, 'why': '...'}}, with a seat below "
            f"{seats}, but was {brief(fault)}"
        )
    return {"seat": int(fault["seat"]), "why": str(fault.get("why", ""))}
