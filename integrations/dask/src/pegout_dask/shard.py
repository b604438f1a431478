"""One shard, played on a worker."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from pegout_dask.bundle import Bundle
from pegout_dask.errors import BAD_INPUT, FAILED, PegoutError

TALLIES = "store/tallies.log"
# In the order to save them: the description marks the shard as finished.
STORE_FILES = (TALLIES, "store/experiment.json")


def play_shard(
    bundle: Bundle, program: str, arguments: Sequence[str], stored: bytes | None
) -> dict[str, bytes]:
    """Plays what `stored` lacks, and returns the shard's store."""
    with tempfile.TemporaryDirectory(prefix="pegout-") as scratch:
        config, out = bundle.unpack(Path(scratch, "files")), Path(scratch, "out")
        if stored is not None:
            (out / TALLIES).parent.mkdir(parents=True)
            (out / TALLIES).write_bytes(stored)
        command = [find(program), "run", "--out", str(out), *arguments, "--", config.name]
        leash = [sys.executable, str(Path(__file__).with_name("leash.py")), *command]
        with subprocess.Popen(
            leash,
            cwd=config.parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ) as process:
            said = process.stderr.read() if process.stderr else b""
            check(process.wait(), said)
        return {name: (out / name).read_bytes() for name in STORE_FILES}


def find(program: str) -> str:
    """The full path of pegout on this machine."""
    found = shutil.which(program)
    if found is None:
        advice = "install pegout here and on every worker, or name it with --pegout"
        raise PegoutError(f"cannot find the program {program}; {advice}", BAD_INPUT)
    return str(Path(found).absolute())


def check(status: int, said: bytes) -> None:
    """Turns a failure of pegout into an error that has its words."""
    if status != 0:
        words = said.decode(errors="replace").strip().removeprefix("error: ")
        message = words or f"pegout ended with status {status}"
        raise PegoutError(message, BAD_INPUT if status == BAD_INPUT else FAILED)
