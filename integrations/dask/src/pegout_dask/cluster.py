"""Sending shards to workers, and joining what comes back."""

import logging
import subprocess
import uuid
from collections.abc import Sequence
from pathlib import Path

from distributed import Client, KilledWorker, WorkerPlugin, as_completed, get_worker

from pegout_dask.bundle import Bundle
from pegout_dask.errors import BAD_INPUT, PegoutError
from pegout_dask.shard import TALLIES, check, find, play_shard

DEFAULT_SHARDS = 32
RETRIES = 2

log = logging.getLogger("pegout_dask")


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
    # Listing its players reads the whole config, and so finds any mistake in it.
    _pegout(program, "players", f"--config={config}")
    folders = [out / "shards" / f"{index}-of-{shards}" for index in range(1, shards + 1)]
    try:
        for folder in folders:
            (folder / "store").mkdir(parents=True, exist_ok=True)
            (folder / "store" / "lock").touch()
        bundle = Bundle.of(config)
    except OSError as cause:
        raise PegoutError(f"cannot use {cause.filename}: {cause.strerror}", BAD_INPUT) from cause

    batch = f"pegout-{uuid.uuid4().hex}"
    client.register_plugin(_Carrier(bundle), name=batch)
    futures = {}
    for index, folder in enumerate(folders, start=1):
        stored = (folder / TALLIES).read_bytes() if (folder / TALLIES).exists() else None
        flags = [*arguments, f"--shard={index}/{shards}", f"--threads={threads}"]
        work = (batch, worker_program or program, flags, stored)
        future = client.submit(_play, *work, key=f"{batch}-{index}", retries=RETRIES)
        futures[future] = folder
    try:
        for done, future in enumerate(as_completed(futures), start=1):
            _save(futures[future], future.result())
            log.info("%d of %d shards are done", done, shards)
    except KilledWorker as cause:
        raise PegoutError("every worker that took one of the shards was lost") from cause
    finally:
        client.cancel(list(futures))
        client.unregister_worker_plugin(batch)
    return _pegout(program, "merge", f"--out={out}", "--", *map(str, folders))


class _Carrier(WorkerPlugin):
    """Takes the bundle once to every worker, those that join later too.

    As an input of the tasks, it would draw them all to the one worker that held it.
    """

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle


def _play(batch: str, program: str, flags: Sequence[str], stored: bytes | None) -> dict[str, bytes]:
    carrier = get_worker().plugins[batch]
    assert isinstance(carrier, _Carrier)
    return play_shard(carrier.bundle, program, flags, stored)


def _save(folder: Path, files: dict[str, bytes]) -> None:
    """Each file appears whole or not at all."""
    partial = folder / "store" / "partial"
    try:
        for name, data in files.items():
            partial.write_bytes(data)
            partial.replace(folder / name)
    except OSError as cause:
        raise PegoutError(f"cannot write to {folder}: {cause.strerror}") from cause


def _pegout(program: str, *arguments: str) -> str:
    ran = subprocess.run([find(program), *arguments], capture_output=True, check=False)
    check(ran.returncode, ran.stderr)
    for line in ran.stderr.decode(errors="replace").splitlines():
        log.warning("%s", line)
    return ran.stdout.decode(errors="replace")
