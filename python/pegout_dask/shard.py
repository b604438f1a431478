"""One shard, played on a worker."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from pegout_dask.bundle import Bundle
from pegout_dask.errors import PegoutError
from pegout_dask.program import check, find

LOOK_SECONDS = 0.2
TALLIES = "store/tallies.log"
# In the order to save them: the description marks the shard as finished.
STORE_FILES = (TALLIES, "store/experiment.json")


def play_shard(
    bundle: Bundle,
    program: str,
    arguments: Sequence[str],
    stored: bytes | None,
    is_wanted: Callable[[], bool] = lambda: True,
) -> dict[str, bytes]:
    """Plays what `stored` lacks, for as long as it is wanted, and returns the shard's store."""
    try:
        with tempfile.TemporaryDirectory(prefix="pegout-") as scratch:
            config, out = bundle.unpack(Path(scratch, "files")), Path(scratch, "out")
            if stored is not None:
                (out / TALLIES).parent.mkdir(parents=True)
                (out / TALLIES).write_bytes(stored)
            command = [find(program), "run", "--out", str(out), *arguments, "--", config.name]
            _run_leashed(command, config.parent, is_wanted)
            return {name: (out / name).read_bytes() for name in STORE_FILES}
    except OSError as cause:
        raise PegoutError(f"a worker cannot play its shard: {cause}") from cause


def _run_leashed(command: Sequence[str], folder: Path, is_wanted: Callable[[], bool]) -> None:
    leash = [sys.executable, str(Path(__file__).with_name("leash.py")), *command]
    with tempfile.TemporaryFile() as said:
        # Leaving this block closes the leash's input, which stops the command.
        with subprocess.Popen(
            leash, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=said
        ) as process:
            while process.returncode is None and is_wanted():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(LOOK_SECONDS)
        said.seek(0)
        check(process.returncode, said.read())
