"""A cluster inside this process, which opens no socket for another account to reach."""

import logging
import os

from distributed import Scheduler, SpecCluster, Worker
from distributed.comm.inproc import global_manager

PROTOCOL = "inproc://"


# Dask serves status pages on a port even when it is told to have no dashboard.
class _QuietScheduler(Scheduler):
    def start_http_server(self, *arguments: object, **more: object) -> None:
        pass


class _QuietWorker(Worker):
    def start_http_server(self, *arguments: object, **more: object) -> None:
        pass


def local_cluster(workers: int | None) -> SpecCluster:
    """Its workers are threads, since a task only waits for pegout."""
    # The address is only a name here. Left alone, Dask would open a socket to look one up.
    global_manager._ip = "127.0.0.1"
    shared = {"protocol": PROTOCOL, "dashboard": False}
    threads = {"nthreads": workers or os.cpu_count()}
    return SpecCluster(
        scheduler={"cls": _QuietScheduler, "options": shared},
        workers={0: {"cls": _QuietWorker, "options": {**shared, **threads}}},
        silence_logs=logging.CRITICAL,
    )
