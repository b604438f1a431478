"""Stands in for Slurm's `sbatch`. It keeps each job's status in a file under `jobs`."""

import argparse
import os
import re
import subprocess
from pathlib import Path

# Ends a worker as soon as it is given a task.
OUT_OF_TIME = """
import os
class Plugin:
    def transition(self, *arguments, **more):
        os._exit(1)
def dask_setup(worker):
    worker.plugins["out-of-time"] = Plugin()
"""


def start_worker(script: str, is_out_of_time: bool) -> None:
    flags = " --host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
    if is_out_of_time:
        Path("out_of_time.py").write_text(OUT_OF_TIME)
        flags += " --preload out_of_time.py"
    # A nanny would start the worker again, but Slurm ends the whole job.
    script = script.replace("--nanny", "--no-nanny").rstrip() + flags
    subprocess.Popen(["bash", "-c", script], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def run_tasks(script: str) -> bool:
    array = re.search(r"--array=1-(\d+)", script)
    statuses = [
        subprocess.call(
            ["bash", "-c", script],
            env={**os.environ, "SLURM_ARRAY_TASK_ID": str(task + 1)},
            stdout=subprocess.DEVNULL,
        )
        for task in range(int(array[1]) if array else 1)
    ]
    return not any(statuses)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("script", nargs="?", type=Path)
    parser.add_argument("--parsable", action="store_true")
    for flag in ["--dependency", "--kill-on-invalid-dep", "--wrap", "--clusters"]:
        parser.add_argument(flag)
    args = parser.parse_args()

    jobs = Path("jobs")
    jobs.mkdir(exist_ok=True)
    job = jobs / str(len(list(jobs.iterdir())) + 1)
    job.touch()
    script = args.wrap or args.script.read_text()
    after = args.dependency and jobs / args.dependency.removeprefix("afterok:")
    if "dask_worker" in script:
        start_worker(script, is_out_of_time=job.name == "1")
    elif (not after or after.read_text() == "ok") and run_tasks(script):
        job.write_text("ok")
    # With several clusters, Slurm adds the name of the one that took the job.
    print(";".join([job.name, *os.environ.get("SLURM_CLUSTERS", "").split()]))


if __name__ == "__main__":
    main()
