"""Sending shards to workers, and joining what comes back."""

import logging
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from distributed import Client, Future, as_completed

from pegout_dask.bundle import Bundle
from pegout_dask.errors import BAD_INPUT, PegoutError
from pegout_dask.health import check_installed, explaining_failures, watching_workers
from pegout_dask.local import PROTOCOL
from pegout_dask.program import call
from pegout_dask.shard import TALLIES
from pegout_dask.worker import Carrier, play

DEFAULT_SHARDS = 32
RETRIES = 2

log = logging.getLogger(__package__)


def run(
    client: Client,
    config: Path | str,
    out: Path | str,
    *,
    shards: int = DEFAULT_SHARDS,
    arguments: Sequence[str] = (),
    threads: int = 1,
    program: str = "pegout",
    worker_program: str | None = None,
) -> str:
    """Plays a config on the client's cluster, writes the result folder, and returns the summary.

    `arguments` are more flags for `pegout run`, such as `["--games", "1000"]`. Each shard is saved
    under `out/shards` as it comes back, so the same call resumes a run that was stopped.
    """
    config, out = Path(config), Path(out)
    folders = [out / "shards" / f"{index}-of-{shards}" for index in range(1, shards + 1)]
    try:
        # First, so that a mistake in the config leaves no folders behind.
        is_here = str(getattr(client.scheduler, "address", "")).startswith(PROTOCOL)
        bundle = (Bundle.in_place if is_here else Bundle.of)(config, program)
        for folder in folders:
            (folder / "store").mkdir(parents=True, exist_ok=True)
            (folder / "store" / "lock").touch()
    except OSError as cause:
        raise PegoutError(f"cannot use {cause.filename}: {cause.strerror}", BAD_INPUT) from cause

    futures: dict[Future[dict[str, bytes]], Path] = {}
    with explaining_failures(client), watching_workers(client):
        check_installed(client)
        with _batch(client, bundle, futures) as batch:
            for index, folder in enumerate(folders, start=1):
                flags = [*arguments, f"--shard={index}/{shards}", f"--threads={threads}"]
                work = (batch, worker_program or program, flags, _load(folder))
                future = client.submit(play, *work, key=f"{batch}-{index}", retries=RETRIES)
                futures[future] = folder
            for done, future in enumerate(as_completed(futures, loop=client.loop), start=1):
                _save(futures[future], future.result())
                log.info("%d of %d shards are done", done, shards)
    return call(program, "merge", f"--out={out}", "--", *map(str, folders))


@contextmanager
def _batch(client: Client, bundle: Bundle, futures: Iterable[object]) -> Iterator[str]:
    """Puts the bundle on the workers and gives its name. Afterwards, stops the futures."""
    name = f"pegout-{uuid.uuid4().hex}"
    try:
        client.register_plugin(Carrier(bundle), name=name)
        yield name
    finally:
        # Without a scheduler these calls would only wait, and the workers stop by themselves.
        if client.status == "running":
            # A worker that is lost just now must neither fail the run nor hide why it failed.
            with suppress(Exception):
                client.cancel(list(futures))
                client.unregister_worker_plugin(name)


def _load(folder: Path) -> bytes | None:
    try:
        return (folder / TALLIES).read_bytes()
    except FileNotFoundError:
        return None
    except OSError as cause:
        raise PegoutError(f"cannot read {cause.filename}: {cause.strerror}") from cause


def _save(folder: Path, files: dict[str, bytes]) -> None:
    """Each file appears whole or not at all."""
    partial = folder / "store" / "partial"
    try:
        for name, data in files.items():
            partial.write_bytes(data)
            partial.replace(folder / name)
    except OSError as cause:
        raise PegoutError(f"cannot write to {folder}: {cause.strerror}") from cause
