"""`python -m pegout`, for where pip's folder of programs is not on the PATH."""

import signal
import subprocess
import sys

from pegout._program import find

if __name__ == "__main__":
    process = subprocess.Popen([find(), *sys.argv[1:]])
    # The terminal sends Ctrl-C to the program too, which winds up by itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    sys.exit(process.wait())
