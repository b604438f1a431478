"""Telling the user what is wrong with a cluster."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

from distributed import Client, KilledWorker

from pegout_dask import worker
from pegout_dask.errors import BAD_INPUT, PegoutError

LOOK_SECONDS = 1
RESUME = "the same command goes on from the finished shards"

log = logging.getLogger(__package__)


def check_installed(client: Client) -> None:
    """The scheduler needs this package too, because it unpacks every task."""
    advice = "install this version of pegout-dask on the scheduler and on every worker"
    try:
        client.run_on_scheduler(import_module, worker.__name__)
    except ImportError as cause:
        raise PegoutError(f"on the scheduler: {cause}; {advice}", BAD_INPUT) from cause
    for address, answer in client.run(import_module, worker.__name__, on_error="return").items():
        if isinstance(answer, ImportError):
            raise PegoutError(f"on the worker at {address}: {answer}; {advice}", BAD_INPUT)


@contextmanager
def explaining_failures(client: Client) -> Iterator[None]:
    """Turns the ways in which a cluster fails into a `PegoutError`."""
    try:
        yield
    except PegoutError:
        raise
    except KilledWorker as cause:
        raise PegoutError("every worker that took one of the shards was lost") from cause
    except Exception as cause:
        # Dask's errors have no common class, and a worker's may come back as a bare `Exception`.
        if client.status != "running":
            raise PegoutError(f"lost the scheduler; {RESUME}") from cause
        words = " ".join(str(cause).split())
        raise PegoutError(f"the cluster failed with {type(cause).__name__}: {words}") from cause


@contextmanager
def watching_workers(client: Client) -> Iterator[None]:
    """Warns whenever the cluster runs out of workers. More may be queued, so it is no error."""
    is_over = threading.Event()

    def watch() -> None:
        had_workers = True
        # If the scheduler is lost, the run itself says so.
        with suppress(Exception):
            while not is_over.wait(LOOK_SECONDS):
                has_workers = bool(client.nthreads())
                if had_workers and not has_workers:
                    log.warning("warning: the cluster has no workers; waiting for one to join")
                elif has_workers and not had_workers:
                    log.info("a worker has joined")
                had_workers = has_workers

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        is_over.set()
