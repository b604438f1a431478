"""What a run keeps on each Dask worker, and the task that uses it."""

from collections.abc import Sequence

from dask.typing import Key
from distributed import Worker, WorkerPlugin, get_worker

from pegout_dask.bundle import Bundle
from pegout_dask.shard import play_shard


class Carrier(WorkerPlugin):
    """Takes the bundle once to every worker, those that join later too, and notes what to stop.

    As an input of the tasks, the bundle would draw them all to the one worker that held it.
    """

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self._released: set[Key] = set()
        self._is_over = False

    def transition(self, key: Key, start: str, finish: str, **kwargs: object) -> None:
        # Dask can't stop a started task. It only releases it, on a cancel or when the client dies.
        if finish == "released":
            self._released.add(key)
        else:
            self._released.discard(key)

    def teardown(self, worker: Worker) -> None:
        self._is_over = True

    def wants(self, key: Key) -> bool:
        return not self._is_over and key not in self._released


def play(batch: str, program: str, flags: Sequence[str], stored: bytes | None) -> dict[str, bytes]:
    worker = get_worker()
    carrier, key = worker.plugins[batch], worker.get_current_task()
    assert isinstance(carrier, Carrier)
    return play_shard(carrier.bundle, program, flags, stored, lambda: carrier.wants(key))
