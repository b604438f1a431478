"""Finding and calling the pegout program."""

import logging
import shutil
import subprocess
import sysconfig
from pathlib import Path

from pegout_dask.errors import BAD_INPUT, FAILED, PegoutError

log = logging.getLogger(__package__)


def call(program: str, *arguments: str) -> str:
    """Runs pegout on this machine, logs its warnings, and returns what it prints."""
    ran = subprocess.run([find(program), *arguments], capture_output=True, check=False)
    check(ran.returncode, ran.stderr)
    for line in ran.stderr.decode(errors="replace").splitlines():
        log.warning("%s", line)
    return ran.stdout.decode(errors="replace")


def find(program: str) -> str:
    """The full path of pegout on this machine."""
    found = shutil.which(program) or shutil.which(program, path=sysconfig.get_path("scripts"))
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
