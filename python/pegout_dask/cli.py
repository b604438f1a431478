"""The `pegout-dask` command."""

import argparse
import logging
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from distributed import Client

from pegout_dask.cluster import DEFAULT_SHARDS, log, run
from pegout_dask.errors import PegoutError
from pegout_dask.health import RESUME
from pegout_dask.local import local_cluster

INTERRUPTED = 130
RUN_FLAGS = ("games", "seed", "seeds", "rules")


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    # Dask's client logs a traceback for the failures that are reported below.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    given = [f"--{flag}={vars(args)[flag]}" for flag in RUN_FLAGS if vars(args)[flag] is not None]
    try:
        with ExitStack() as stack:
            summary = run(
                _connect(stack, args.scheduler, args.workers),
                args.config,
                args.out or Path("results", args.config.stem),
                shards=args.shards,
                arguments=given,
                threads=args.threads,
                program=args.pegout,
                worker_program=args.worker_pegout,
            )
    except PegoutError as error:
        print(f"error: {error}", file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        print(f"interrupted; {RESUME}", file=sys.stderr)
        return INTERRUPTED
    print(summary, end="")
    return 0


def _connect(stack: ExitStack, scheduler: str | None, workers: int | None) -> Client:
    cluster = scheduler or stack.enter_context(local_cluster(workers))
    try:
        client = Client(cluster)
    except (OSError, ValueError) as cause:
        raise PegoutError(f"cannot reach the scheduler at {cluster}: {cause}") from cause
    stack.callback(client.close)
    return client


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10_000:
        raise argparse.ArgumentTypeError("give a whole number from 1 to 10000")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pegout-dask", description="Run a pegout experiment on a Dask cluster."
    )
    add = parser.add_argument
    add("config", type=Path, help="the experiment")
    add("--out", type=Path, metavar="DIR", help="the result folder (results/<config's name>)")
    add("--scheduler", metavar="ADDRESS", help="a Dask scheduler (a new local cluster)")
    add("--workers", type=_count, metavar="N", help="workers of the local cluster (one a core)")
    add("--shards", type=_count, metavar="N", default=DEFAULT_SHARDS, help="parts (%(default)s)")
    add("--threads", type=_count, metavar="N", default=1, help="threads for each shard (1)")
    for flag in RUN_FLAGS:
        add(f"--{flag}", help="as for `pegout run`")
    add("--pegout", metavar="PATH", default="pegout", help="the program (on the PATH)")
    add("--worker-pegout", metavar="PATH", help="the program on the workers (as --pegout)")
    return parser
