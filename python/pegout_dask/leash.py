"""Runs a command for as long as standard input stays open, so that it dies with its worker."""

import os
import subprocess
import sys
import threading


def main() -> int:
    process = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)

    def stop_when_let_go() -> None:
        os.read(sys.stdin.fileno(), 1)
        process.terminate()

    threading.Thread(target=stop_when_let_go, daemon=True).start()
    return process.wait()


if __name__ == "__main__":
    sys.exit(main())
