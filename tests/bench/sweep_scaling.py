"""How a sweep scales: with threads, through the store, and to a million runs.

Usage: sweep_scaling.py [BUILD_FOLDER] [threads|sizes]. Its files, about 200 MB, are temporary.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build" / "release").resolve()
CLI = BUILD / "src" / "cli" / "rtevo-cli"
CORES = len(os.sched_getaffinity(0))

SHORT_RUNS = {"system": "pursuit", "sweep": {"noise": {"from": 0, "to": 0.9, "step": 0.1}},
              "parameters": {"max_ticks": 2, "slice_ticks": 2, "population": 4, "generations": 1,
                             "hidden": 1}}


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(*arguments):
    """GNU time is the parent, because a child of Python starts with Python's peak memory."""
    start = time.monotonic()
    done = subprocess.run(["/usr/bin/time", "-f", "%U %S %M", CLI, *map(str, arguments)],
                          check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    user, system, kibibytes = map(float, done.stderr.split()[-3:])
    return Cost(time.monotonic() - start, user + system, kibibytes * 1024 / 1e6)


def sweep(experiment, results, *options):
    results.unlink(missing_ok=True)
    return measure("run", experiment, "-o", results, "--quiet", *options)


def report_threads(folder):
    experiment, results = folder / "preset.json", folder / "preset.rtevo"
    experiment.write_bytes(subprocess.check_output([CLI, "preset", "noise-tolerance"]))

    print("The noise-tolerance preset, best of 2 (targets: 1.8 times with 2 jobs, under 100 MB)")
    for jobs in sorted({CORES, *(2**power for power in range(CORES.bit_length()))}):
        cost = min(sweep(experiment, results, "--jobs", jobs) for _ in range(2))
        if jobs == 1:
            alone = cost
        print(f"  {jobs:3} jobs  {cost.seconds:6.2f} s  {alone.seconds / cost.seconds:5.2f} times"
              f" one job  {cost.megabytes:5.1f} MB")
    subprocess.run([BUILD / "tests" / "bench" / "bench-store"], check=True)


def report_sizes(folder):
    experiment, results = folder / "short.json", folder / "short.rtevo"
    experiment.write_text(json.dumps(SHORT_RUNS))
    peaks, times = [], []

    print("Short runs                   wall       CPU   peak memory")
    for runs in (100_000, 1_000_000):
        size = ("--set", f"runs={runs // 10}")
        costs = {"run": sweep(experiment, results, *size),
                 "run again": measure("run", experiment, *size, "-o", results),
                 "export runs": measure("export", results, "--table", "runs")}
        for name, cost in costs.items():
            print(f"  {runs:9,} {name:12} {cost.seconds:6.2f} s  {cost.cpu_seconds:6.2f} s"
                  f"  {cost.megabytes:6.1f} MB")
        peaks.append(max(cost.megabytes for cost in costs.values()))
        times.append(costs["run"].cpu_seconds)
    print(f"  Ten times the runs take {times[1] / times[0]:.1f} times the CPU time (target: 10)\n"
          f"  and {peaks[1] / peaks[0]:.2f} times the peak memory (target: at most 1.5),\n"
          f"  which is {peaks[1]:.1f} MB (target: under 100)")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    parts = {"threads": report_threads, "sizes": report_sizes}
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[2:] or parts:
            parts[part](Path(scratch))
