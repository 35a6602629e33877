"""RtEvo beside its peers: the same rollouts on the same core, in one run.

Usage: compare.py BUILD_FOLDER
RTEVO_JAX_PYTHON names a Python that has JAX. Without one, micromamba installs JAX from conda-forge
into build/jax; without that too, JAX is left out.
"""

import csv
import json
import math
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numba
import numpy as np

import peer_deap
import peer_numba
from trial import HIDDEN, OUTPUTS, PREDATORS, Trial, time_ticks

SEED = 1
NOISE = 0.2
PASSES = 10000
LEARNING_RUNS = 100
NETWORK_MULTIPLY_ADDS = PREDATORS * HIDDEN * (2 + OUTPUTS)


def find_jax(build):
    if "RTEVO_JAX_PYTHON" in os.environ:
        return os.environ["RTEVO_JAX_PYTHON"]
    python = build.parent / "jax" / "bin" / "python"
    if not python.exists() and shutil.which("micromamba"):
        print("Installing JAX from conda-forge into build/jax")
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", python.parent.parent, "-c",
                        "conda-forge", "python=3.12", "jax", "jaxlib=*=cpu*"])
    return python if python.exists() else None


def score_in_c(build, trial, noise, passes):
    output = subprocess.run([build / "tests/bench/peers/score-trial", str(noise), str(passes)],
                            input=trial.pack(), stdout=subprocess.PIPE, check=True).stdout.decode()
    return {name: [float(number) for number in numbers]
            for name, *numbers in map(str.split, output.splitlines())}


def measure_rollouts(build, trial):
    """Yields a name, ns a rollout-tick, the fitness without noise and with it, and a remark."""
    noiseless = score_in_c(build, trial, 0, 1)
    for name, (nanoseconds, peak, *noisy) in score_in_c(build, trial, NOISE, PASSES).items():
        if name == "plain":
            yield "plain C with libm", nanoseconds, noiseless[name][2:], noisy, ""
        else:
            yield (f"RtEvo {name}", nanoseconds, noiseless[name][2:], noisy,
                   f"peak {peak:.0f} multiply-adds a ns; the networks' {NETWORK_MULTIPLY_ADDS} "
                   f"alone need {NETWORK_MULTIPLY_ADDS / peak:.1f} ns")

    work = (trial.away, trial.team, trial.population, 0)
    random = np.random.default_rng(SEED)
    for name, score in {
        "Numba, plain": lambda noise: peer_numba.score_plainly(*work, noise, 0.0),
        "Numba, vectorised": lambda noise: peer_numba.score_vectorised(random, *work, noise, 0),
    }.items():
        yield name, time_ticks(lambda: score(NOISE)), score(0.0), score(NOISE), numba.__version__

    python = find_jax(build)
    if python is None:
        print("JAX is not installed, so it is left out.")
        return
    found = json.loads(subprocess.run(
        [python, Path(__file__).with_name("peer_jax.py"), str(SEED), str(NOISE)],
        stdout=subprocess.PIPE, check=True).stdout)
    for count, nanoseconds in found["nanoseconds"].items():
        yield (f"JAX, {count} at once", nanoseconds, found["noiseless"], found["noisy"],
               found["version"])


def check_agreement(row, reference):
    """Paths are chaotic, so rounding sends a few members elsewhere; most must agree closely."""
    name, _, noiseless, noisy, _ = row
    close = np.mean(np.abs(np.subtract(noiseless, reference[2])) < 0.05)
    differences = np.subtract(noisy, reference[3])
    error = differences.std(ddof=1) / math.sqrt(len(differences))
    if close < 0.75 or abs(differences.mean()) > 4 * error:
        sys.exit(f"{name} computes something else: {close:.0%} of noiseless scores agree, and "
                 f"noisy ones differ by {differences.mean():.2f} ± {error:.2f}")
    return close


def compare_kernels(build, best_peer):
    """RtEvo's whole runs, evolution included, against the best peer's bare rollouts."""
    timings = json.loads(subprocess.run([build / "src/cli/rtevo-cli", "bench", "--json"],
                                        stdout=subprocess.PIPE, check=True).stdout)["timings"]
    print(f"\n{'rtevo-cli bench':32}{'ns':>10}{'× plain C':>11}")
    for timing in timings:
        name = " ".join(timing[key] for key in ("system", "kernel", "work"))
        remark = (f"  {best_peer[1] / timing['nanoseconds']:.1f} × {best_peer[0]}"
                  if timing["work"] == "run-uncaught" else "")
        print(f"{name:32}{timing['nanoseconds']:10.2f}{timing['speedup']:11.1f}{remark}")


def compare_rollouts(build):
    rows = list(measure_rollouts(build, Trial.draw(SEED)))
    print(f"{'Rollouts, every lane busy':26}{'ns a tick':>10}{'× plain C':>11}{'agree':>7}")
    for row in rows:
        print(f"{row[0]:26}{row[1]:10.2f}{rows[0][1] / row[1]:11.1f}"
              f"{check_agreement(row, rows[0]):7.0%}  {row[4]}")
    best_peer = min((row for row in rows if not row[0].startswith("RtEvo")), key=lambda r: r[1])
    compare_kernels(build, best_peer)


def learn_in_rtevo(build):
    cli = build / "src/cli/rtevo-cli"
    with tempfile.TemporaryDirectory() as folder:
        experiment, results = Path(folder, "runs.json"), Path(folder, "runs.rtevo")
        experiment.write_text(json.dumps({"system": "pursuit", "runs": 10 * LEARNING_RUNS,
                                          "parameters": {"noise": NOISE}}))
        began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([cli, "run", experiment, "-o", results], capture_output=True, check=True)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began
        table = subprocess.run([cli, "export", results, "--table", "runs"], capture_output=True,
                               text=True, check=True).stdout
    return seconds, [(int(row["captured"]), int(row["ticks"]))
                     for row in csv.DictReader(table.splitlines())]


def learn_in_deap():
    peer_deap.run(LEARNING_RUNS, NOISE)
    began = time.process_time()
    outcomes = [peer_deap.run(seed, NOISE) for seed in range(LEARNING_RUNS)]
    return time.process_time() - began, outcomes


def compare_runs(build):
    print(f"\n{'Whole runs, defaults':26}{'ms a run':>10}{'runs':>7}{'caught':>8}{'mean tick':>11}")
    figures = []
    for name, (seconds, outcomes) in {"RtEvo": learn_in_rtevo(build),
                                      "DEAP with Numba rollouts": learn_in_deap()}.items():
        rate, ticks = np.mean(outcomes, axis=0)
        figures.append((seconds / len(outcomes), rate))
        print(f"{name:26}{1000 * figures[-1][0]:10.2f}{len(outcomes):7}{rate:8.0%}{ticks:11.0f}")
    (ours, rate), (theirs, their_rate) = figures
    if abs(rate - their_rate) > 4 * math.sqrt(rate * (1 - rate) / LEARNING_RUNS):
        sys.exit("The DEAP version learns something else.")
    print(f"RtEvo is {theirs / ours:.0f} times as fast.")


if __name__ == "__main__":
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    compare_rollouts(Path(sys.argv[1]).resolve())
    compare_runs(Path(sys.argv[1]).resolve())
